#include "vault/database/names.h"

#include <algorithm>
#include <set>

#include "engine/base/text.h"
#include "vault/database/heading.h"
#include "vault/notation/glyphs.h"

namespace yueqi::vault {
namespace {

#include "vault/database/names.inc"

// In UTF-8. All lengths and places here count bytes.
constexpr std::size_t han = 3;
constexpr std::size_t longest_team_word = 5 * han;

bool is_surname(std::string_view text) {
  return text.size() >= han && surnames.find(text.substr(0, han)) != std::string_view::npos;
}

bool has_double_surname(std::string_view name) {
  return name.size() == 4 * han && double_surnames.find(name.substr(0, 2 * han)) != std::string_view::npos;
}

bool is_chinese_name(std::string_view key) {
  return has_double_surname(key) || ((key.size() == 2 * han || key.size() == 3 * han) && is_surname(key));
}

bool is_latin_name(std::string_view key) {
  return key.size() >= 4 && std::ranges::all_of(key, [](char letter) { return letter >= 'a' && letter <= 'z'; });
}

// The length of the longest of the words that the text starts with, or 0.
std::size_t word_at(std::string_view text, const std::set<std::string_view>& words) {
  for (std::size_t size = std::min(text.size(), longest_team_word); size >= han; --size) {
    if (words.contains(text.substr(0, size))) return size;
  }
  return 0;
}

std::set<std::string_view> word_set(std::string_view list) {
  const std::vector<std::string_view> words = split_words(list);
  return {words.begin(), words.end()};
}

// Where the last word that names a place or a team ends, with room for a name after it. 0 if there is none, or if it
// follows another player's name.
std::size_t end_of_team(std::string_view key) {
  static const std::set<std::string_view> places = word_set(team_places);
  static const std::set<std::string_view> endings = word_set(team_endings);
  std::size_t end = 0;
  for (std::size_t at = 0; at + 2 * han < key.size();) {
    const std::string_view room = key.substr(at, key.size() - at - 2 * han);
    const std::size_t place = word_at(room, places);
    if (place > 0 && is_chinese_name(key.substr(end, at - end))) return 0;
    const std::size_t size = place > 0 || at == 0 ? place : word_at(room, endings);
    at += std::max<std::size_t>(size, 1);
    if (size > 0) end = at;
  }
  return end;
}

// What follows the last space, where 王 伟 counts as one word.
std::string last_word(std::string_view name) {
  const std::string plain = folded(name);
  std::vector<std::string_view> words = split_words(plain);
  std::string last;
  for (; !words.empty() && last.size() < 2 * han; words.pop_back()) last.insert(0, search_key(words.back()));
  return last;
}

// The name after a sponsor's, if it can start at only one place, or at a common surname and a rare one.
std::string_view after_sponsor(std::string_view rest) {
  if (rest.size() < 4 * han || is_surname(rest)) return {};
  const std::string_view two = rest.substr(rest.size() - 2 * han);
  const std::string_view three = rest.substr(rest.size() - 3 * han);
  if (!is_surname(three)) return is_surname(two) ? two : std::string_view();
  const auto rank = [](std::string_view name) { return surnames.find(name.substr(0, han)) / han; };
  const bool is_clear = !is_surname(two) || (rank(three) < 100 && rank(two) >= 200);
  return is_clear && rest.size() > 4 * han ? three : std::string_view();
}

}  // namespace

std::string person_key(std::string_view name) {
  std::string key = search_key(name);
  const std::size_t team = end_of_team(key);
  const std::string_view rest = std::string_view(key).substr(team);
  for (const std::string_view joiner : {"+", "&", "＋", "∕"}) {
    if (name.find(joiner) != std::string_view::npos) return key;
  }
  if (team > 0 && (is_chinese_name(rest) || is_latin_name(rest))) return std::string(rest);
  if (std::string last = last_word(name); is_chinese_name(last) && last.size() < rest.size()) {
    const std::string_view before = rest.substr(0, rest.size() - last.size());
    // Neither a partner nor the first part of the name.
    const bool is_team = before.size() >= 2 * han && (!is_surname(before) || (team > 0 && !is_chinese_name(before)));
    return is_team ? last : key;
  }
  const std::string_view sponsored = team > 0 && rest.find("、") == std::string_view::npos ? after_sponsor(rest) : "";
  return sponsored.empty() ? key : std::string(sponsored);
}

}  // namespace yueqi::vault

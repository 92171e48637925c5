#include "tools/console/rules_tag.h"

#include <algorithm>
#include <array>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "tools/console/language.h"

namespace yueqi {
namespace {

void apply_rule_word(std::string_view word, RuleSettings& rules) {
  constexpr std::array<std::string_view, 3> corners{"open", "pass", "closed"};
  const std::string_view name = word.substr(0, word.find('='));
  const std::string_view value = word.substr(std::min(name.size() + 1, word.size()));
  const bool is_switch = value == "true" || value == "false";
  if (word == "ccerl") {
    rules.ccerl = true;
  } else if (name == "long-hops" && is_switch) {
    rules.long_hops = value == "true";
  } else if (name == "goal-lock" && is_switch) {
    rules.goal_lock = value == "true";
  } else if (name == "corners" && std::ranges::count(corners, value) > 0) {
    rules.corners = static_cast<RuleSettings::Corners>(std::ranges::find(corners, value) - corners.begin());
  } else if (name == "places" && is_switch) {
    rules.places = value == "true";
  } else if (name == "teams") {
    rules.teams = parse_teams(value);
  } else if (name == "move-limit") {
    rules.move_limit = parse_in_range(value, 1, 1000, name);
  } else if (name == "quiet-rounds" && value.ends_with(".5")) {
    rules.no_capture_ply_limit = 2 * parse_in_range(value.substr(0, value.size() - 2), 0, 500, name) + 1;
  } else if (name == "quiet-rounds") {
    rules.quiet_round_limit = parse_in_range(value, 0, 500, name);
  } else {
    fail("this release has no rule {}", quote(word));
  }
}

// In English it stays as it is.
Sentence rule_in_words(std::string_view word) {
  [[maybe_unused]] constexpr std::array known{marked("long-hops=true"), marked("goal-lock=true"), marked("places=true"),
                                              marked("corners=pass"), marked("corners=closed")};
  const std::string_view value = word.substr(word.find('=') + 1);
  if (word.starts_with("move-limit=")) return sentence("move-limit={}", value);
  if (word.starts_with("quiet-rounds=")) return sentence("quiet-rounds={}", value);
  return word.starts_with("teams=") ? sentence("teams={}", value) : looked_up(word);
}

}  // namespace

std::string rules_tag_value(const Variant& variant, const RuleSettings& rules) {
  const std::string usual = traits_of(variant).rules_text({.repetition = rules.repetition});
  const std::string own = traits_of(variant).rules_text(rules);
  std::vector<std::string_view> words = split_words(own);
  for (const std::string_view word : split_words(usual)) std::erase(words, word);
  return join(words);
}

std::string rules_line(const Variant& variant, const RuleSettings& rules) {
  const std::string value = rules_tag_value(variant, rules);
  std::vector<std::string> words;
  for (const std::string_view word : split_words(value)) words.push_back(for_output(rule_in_words(word)));
  return words.empty()
             ? ""
             : tr("Rules: {}", join(words, language_of(Stream::output) == Language::english ? " " : "；")) + '\n';
}

void check_house_rules(const Variant& variant, const RuleSettings& rules) {
  const std::string words = rules_tag_value({"checkers"}, rules);
  if (variant.is_xiangqi() && !words.empty()) fail("{} is for checkers; give --variant checkers", words);
}

RuleSettings parse_rules_tag(std::string_view value) {
  RuleSettings rules;
  for (const std::string_view word : split_words(value)) apply_rule_word(word, rules);
  return rules;
}

}  // namespace yueqi

#include "vault/notation/board_link.h"

#include <algorithm>
#include <charconv>

#include "engine/base/text.h"
#include "vault/notation/glyphs.h"
#include "vault/notation/position_line.h"

namespace yueqi::vault {
namespace {

// Where an address begins in the word, with its scheme or with a host such as "pychess.org/".
std::size_t start_of_address(std::string_view word) {
  std::size_t at = word.find('/');
  if (at == std::string_view::npos || at < 4) return std::string_view::npos;
  const bool has_scheme = word.substr(at - 1).starts_with("://");
  const std::size_t end = at -= has_scheme;
  while (at > 0 && (is_letter(word[at - 1]) || (!has_scheme && word[at - 1] == '.'))) --at;
  const std::string_view name = word.substr(at, end - at);
  const bool is_host = name.size() > 4 && name.substr(1, name.size() - 3).find('.') != std::string_view::npos;
  return has_scheme || is_host ? at : std::string_view::npos;
}

// Sites write a space as %20, + or _.
std::string unescaped(std::string_view text) {
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    unsigned code = 0;
    const char* digits = text.data() + at + 1;
    const bool is_escape =
        text[at] == '%' && at + 2 < text.size() && std::from_chars(digits, digits + 2, code, 16).ptr == digits + 2;
    const char sign = is_escape ? static_cast<char>(code) : text[at];
    plain += sign == '+' || sign == '_' ? ' ' : sign;
    at += is_escape ? 2 : 0;
  }
  return plain;
}

// From its board on, if the part of an address has one. Folders may stand before that.
std::string_view from_board(std::string_view part) {
  for (std::string_view word : split_words(part)) {
    word.remove_prefix(word.rfind('=') + 1);
    if (word == "startpos" || word.ends_with("/startpos")) return part.substr(word.end() - part.begin() - 8);
    auto slashes = std::ranges::count(word, '/') - word.ends_with('/');
    if (slashes < 9) continue;
    for (; slashes > 9; --slashes) word.remove_prefix(word.find('/') + 1);
    if (word.find('.') == std::string_view::npos && word.find_first_of("kK") != std::string_view::npos)
      return part.substr(word.begin() - part.begin());
  }
  return {};
}

BoardLink read_address(std::string_view address) {
  BoardLink link{address};
  std::string parts(address);
  std::ranges::replace_if(
      parts, [](char sign) { return sign == '?' || sign == '#'; }, '&');
  std::string moves;
  for (const std::string_view escaped : split(parts, '&')) {
    const std::string part = unescaped(escaped);
    const std::string key = lower_case(part.substr(0, part.find('=') + 1));
    if (key == "moves=" || key == "move=") moves = part.substr(key.size());
    if (key == "variant=") link.objection = variant_objection(part.substr(key.size()));
    if (link.position.empty()) link.position = from_board(part);
  }
  if (!moves.empty()) link.position = (link.position.empty() ? "startpos" : link.position) + " moves " + moves;
  const std::string path = lower_case(parts.substr(0, parts.find('&')));
  // The last folder names the game, as in /analysis/janggi. An earlier one may be a section of the site.
  if (link.objection.empty()) link.objection = other_game_objection(path.substr(path.rfind('/') + 1));
  link.site_counts_from_one = path.find("pychess") != std::string::npos || path.find("lixiangqi") != std::string::npos;
  return link;
}

struct Point {
  char file;
  int rank;
};

// Empty unless the word is points such as a0 or h10, in pairs.
std::vector<Point> points_of(std::string_view word) {
  std::string text = lower_case(word);
  std::erase(text, '-');
  std::vector<Point> points;
  for (std::string_view rest = text; !rest.empty();) {
    if (rest.size() < 2 || rest[0] < 'a' || rest[0] > 'i' || !is_digit(rest[1])) return {};
    const bool is_ten = rest.substr(1, 2) == "10";
    points.push_back({rest[0], is_ten ? 10 : rest[1] - '0'});
    rest.remove_prefix(is_ten ? 3 : 2);
  }
  return points.size() % 2 == 0 ? points : std::vector<Point>();
}

std::string move_between(Point from, Point to, int shift = 0) {
  return formatted("{}{}{}{}", from.file, from.rank - shift, to.file, to.rank - shift);
}

}  // namespace

std::optional<BoardLink> find_link(std::string_view text) {
  if (text.find('.') == std::string_view::npos && text.find("://") == std::string_view::npos) return std::nullopt;
  for (const std::string_view word : split_words(text)) {
    if (const auto at = start_of_address(word); at != std::string_view::npos)
      return read_address(word.substr(at, word.find_first_of("\"'<>)", at) - at));
  }
  return std::nullopt;
}

std::vector<std::string> unglued(const std::string& word) {
  const std::vector<Point> points = word.size() < 8 ? std::vector<Point>() : points_of(word);
  if (points.empty()) return {word};
  std::vector<std::string> moves;
  for (std::size_t at = 0; at < points.size(); at += 2) moves.push_back(move_between(points[at], points[at + 1]));
  return moves;
}

void count_ranks_from_zero(std::vector<std::string>& moves, bool site_counts_from_one) {
  bool has_ten = false;
  for (const std::string& move : moves) {
    for (const Point point : points_of(move)) {
      if (point.rank == 0) return;
      has_ten |= point.rank == 10;
    }
  }
  if (!has_ten && !site_counts_from_one) return;
  for (std::string& move : moves) {
    if (const auto points = points_of(move); points.size() == 2) move = move_between(points[0], points[1], 1);
  }
}

}  // namespace yueqi::vault

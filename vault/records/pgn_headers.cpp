#include "vault/records/pgn_headers.h"

#include <algorithm>

#include "engine/base/text.h"
#include "vault/notation/position_line.h"
#include "vault/records/start_text.h"

namespace yueqi::vault {
namespace {

constexpr auto none = std::string_view::npos;
constexpr std::size_t longest_header = 16384;

// A tag's name in PGN, and its other spellings.
constexpr std::array<std::pair<std::string_view, std::string_view>, 14> known_names{{
    {"FEN", "fen 局面 初始局面 起始局面 开始局面 開始局面"},
    {"Result", "result 结果 結果 棋局结果 比赛结果 对局结果"},
    {"Red", "red white 红方 紅方"},
    {"Black", "black 黑方"},
    {"Event", "event 赛事 賽事 比赛 比賽 比赛名称"},
    {"Date", "date 日期 比赛日期"},
    {"Site", "site 地点 地點 比赛地点"},
    {"Round", "round 轮次 輪次"},
    {"Title", "title 标题 標題"},
    {"Opening", "opening 开局 開局"},
    {"Format", "format"},
    {"Game", "game"},
    {"Variant", "variant"},
    {"SetUp", "setup"},
}};

// Empty for a name that is not known.
std::string_view known_name(std::string_view written) {
  const std::string word = lower_case(written);
  for (const auto& [name, spellings] : known_names) {
    for (auto at = spellings.find(word); at != none && !word.empty(); at = spellings.find(word, at + 1)) {
      const std::size_t end = at + word.size();
      if ((at == 0 || spellings[at - 1] == ' ') && (end == spellings.size() || spellings[end] == ' ')) return name;
    }
  }
  return {};
}

// A value as the standard has it: ASCII quotes, and a backslash before a quote or another backslash.
std::optional<std::string> scan_standard_value(Glyphs& glyphs) {
  const std::string_view text = glyphs.rest().substr(0, longest_header);
  std::string value;
  for (std::size_t at = 0; at + 1 < text.size() && text[at] != '\n'; ++at) {
    if (text[at] == '"') {
      if (text[at + 1] != ']') break;
      glyphs.skip_bytes(at + 2);
      return std::string(trim(value));
    }
    at += text[at] == '\\' && (text[at + 1] == '"' || text[at + 1] == '\\');
    value += text[at];
  }
  return std::nullopt;
}

// Anything up to a quote and a bracket, since real files have unescaped quotes and backslashes.
std::optional<std::string> scan_loose_value(Glyphs& glyphs, char32_t closing_quote) {
  for (Glyphs ahead = glyphs; !ahead.at_line_end() && ahead.since(glyphs).size() < longest_header;) {
    const std::string_view value = ahead.since(glyphs);
    if (ahead.take() != closing_quote) continue;
    ahead.skip_spaces();
    if (closing_quote == ']' || ahead.skip(']')) {
      glyphs = ahead;
      return std::string(trim(value));
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Header> scan_tag(Glyphs& glyphs) {
  Glyphs ahead = glyphs;
  if (!ahead.skip('[')) return std::nullopt;
  ahead.skip_spaces();
  const Glyphs start = ahead;
  while (is_letter(ahead.peek()) || is_digit(ahead.peek()) || is_one_of(ahead.peek(), U"_-")) ahead.take();
  const std::string written = folded(ahead.since(start));
  const std::string_view known = known_name(written);
  ahead.skip_spaces();
  const char32_t quote = is_one_of(ahead.peek(), U"\"'‘") ? ahead.take() : ']';
  if (!ahead.done() && (written.empty() || (quote == ']' && known.empty()))) return std::nullopt;

  auto value = quote == '"' ? scan_standard_value(ahead) : std::nullopt;
  if (!value) value = scan_loose_value(ahead, quote == U'‘' ? U'’' : quote);
  if (!value) ahead.skip_bytes(ahead.rest_of_line().size());
  glyphs = ahead;
  return Header{known.empty() ? written : std::string(known), value.value_or(""), true, !value};
}

std::optional<Header> scan_header_line(Glyphs& glyphs) {
  if (glyphs.peek() == '[') return std::nullopt;
  if (auto position = scan_position(glyphs)) return position;
  if (auto setup = scan_setup(glyphs)) return setup;
  if (is_digit(glyphs.peek())) return std::nullopt;
  Glyphs ahead = glyphs;
  while (!ahead.at_line_end() && !is_one_of(ahead.peek(), U" :") && ahead.since(glyphs).size() < 24) ahead.take();
  const std::string written = folded(ahead.since(glyphs));
  ahead.skip_spaces();
  // Without a colon only capitals make a key, since a title may begin with "Red" or "Game".
  const bool is_key = ahead.skip(':') || std::ranges::all_of(written, [](char c) { return c >= 'A' && c <= 'Z'; });
  const std::string_view name = is_key ? known_name(written) : "";
  if (name.empty()) return std::nullopt;
  ahead.skip_spaces();
  const std::string_view value = ahead.rest_of_line();
  ahead.skip_bytes(value.size());
  glyphs = ahead;
  // PlayOK adds ratings and clocks after semicolons.
  std::string plain(value.substr(0, longest_header));
  std::ranges::replace(plain, '\t', ' ');
  plain.resize(std::min(plain.size(), plain.find(" ;")));
  while (plain.ends_with(';')) plain.pop_back();
  return Header{std::string(name), std::string(trim(plain))};
}

xiangqi::Fen parse_written_fen(std::string_view text) { return xiangqi::parse_fen(plain_fen(text)); }

}  // namespace yueqi::vault

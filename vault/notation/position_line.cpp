#include "vault/notation/position_line.h"

#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/checkers/rules/fen.h"
#include "engine/xiangqi/board/move_text.h"
#include "vault/notation/glyphs.h"
#include "vault/notation/notation.h"

namespace yueqi {

Variant parse_variant(std::string_view text) {
  text = trim(text);
  const std::size_t end = std::min(text.find_first_of(" \t:"), text.size());
  const std::string_view armies = trim(text.substr(std::min(end + 1, text.size())));
  const std::string game = lower_case(text.substr(0, end));
  if (game == "xiangqi" && armies.empty()) return {};
  if (game != "checkers") fail("unknown variant {}: the games are xiangqi and checkers [ARMIES]", quote(text));
  checkers::parse_seats(armies);
  return {game, join(split_words(armies), "")};
}

namespace vault {
namespace {

// Whether the name is among the words, whatever its case, spaces and hyphens.
bool is_named_in(std::string_view name, std::string_view words) {
  std::string plain = lower_case(folded(name));
  std::erase_if(plain, [](char sign) { return sign == ' ' || sign == '-' || sign == '_'; });
  return formatted(" {} ", words).find(' ' + plain + ' ') != std::string::npos;
}

}  // namespace

PositionText parse_position_line(std::string_view text) {
  WrittenPosition written = read_written_position(text);
  if (!written.fault.empty()) throw Error(written.fault);
  return std::move(written.line);
}

PositionText parse_position_words(std::span<const std::string> position, std::span<const std::string> moves) {
  PositionText line = parse_position_line(join(position));
  for (std::string& move : parse_position_line("startpos moves " + join(moves)).moves)
    line.moves.push_back(std::move(move));
  return line;
}

PositionText parse_labelled_position_line(std::string_view text) {
  const std::vector<std::string_view> words = split_words(text);
  const bool has_label = words.size() > 1 && xiangqi::parse_move(words[1]) && !looks_like_move(words[0]) &&
                         std::ranges::count(words[0], '/') < xiangqi::rank_count - 1;
  return parse_position_line(has_label ? text.substr(words[1].data() - text.data()) : text);
}

std::string plain_fen(std::string_view text) {
  constexpr std::u32string_view glyphs = U"帅帥仕相傌俥炮兵将將士象马车砲包卒馬車";
  constexpr auto none = std::string_view::npos;
  // 馬 and 車 are Red's beside 马 and 车, and Black's beside 傌 and 俥.
  const bool red_has_own = text.find("傌") != none || text.find("俥") != none;
  const std::string_view letters = red_has_own ? "KKABNRCPkkabnrccpnr" : "KKABNRCPkkabnrccpNR";
  std::string fen;
  for (Glyphs rest(text); !rest.done();) {
    const Glyphs start = rest;
    const auto at = glyphs.find(rest.take());
    fen += at != none ? letters.substr(at, 1) : rest.since(start);
  }
  fen = folded(fen);
  std::vector<std::string_view> fields = split_words(fen);
  if (fields.size() > 1 && fields[1].size() > 1) {
    const std::string side = lower_case(fields[1]);
    if (side == "red" || side == "white" || side.starts_with("红") || side.starts_with("紅")) fields[1] = "w";
    if (side == "black" || side.starts_with("黑")) fields[1] = "b";
  }
  return join(fields);
}

Sentence variant_objection(std::string_view name) {
  constexpr std::string_view ours =
      "? xiangqi xq chinesechess cchess standard normal fromposition 象棋 中国象棋 中國象棋 cotuong cờtướng";
  if (trim(name).empty() || is_named_in(name, ours)) return {};
  return sentence("this is a game of {}, and only xiangqi is read here", quote(name));
}

Sentence other_game_objection(std::string_view word) {
  constexpr std::string_view others =
      "jieqi 揭棋 coup cờúp banqi 暗棋 翻棋 janggi manchu minixiangqi xiangqihouse supply shogi chess";
  return is_named_in(word, others) ? variant_objection(word) : Sentence();
}

}  // namespace vault
}  // namespace yueqi

#include "tools/console/wording.h"

#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/xiangqi/board/fen.h"
#include "engine/xiangqi/board/move_text.h"
#include "engine/xiangqi/search/score.h"
#include "vault/notation/glyphs.h"
#include "vault/records/record.h"

namespace yueqi::terminal {

std::vector<std::string> write_moves(const Variant& variant, std::string_view fen, std::span<const std::string> moves,
                                     Notation notation) {
  if (!variant.is_xiangqi() || notation == Notation::iccs) return {moves.begin(), moves.end()};
  std::vector<xiangqi::Move> line;
  for (const std::string& move : moves) line.push_back(xiangqi::parse_move(move).value_or(xiangqi::Move{}));
  return vault::write_line(xiangqi::parse_fen(fen).position, line, notation);
}

std::string play_written(const Variant& variant, Referee& referee, std::string_view text) {
  if (!variant.is_xiangqi()) return referee.play(text);
  return referee.play(xiangqi::to_text(vault::read_move(xiangqi::parse_fen(referee.fen()).position, text)));
}

PositionText read_position(const Variant& variant, Referee& referee, std::string_view text) {
  const std::string plain = vault::folded(text);
  std::string_view bare = trim(plain);
  if (bare.size() > 1 && bare.front() == '"' && bare.back() == '"') bare = bare.substr(1, bare.size() - 2);
  const std::vector<std::string_view> words = split_words(bare);
  auto word = words.begin();
  for (const std::string_view prefix : {"position", "fen"}) word += word != words.end() && lower_case(*word) == prefix;
  const auto moves = std::find(word, words.end(), "moves");

  PositionText position{join(std::span(word, moves)), {}};
  if (position.fen == "startpos") position.fen.clear();
  referee.set_position(position);
  position.fen = referee.fen();
  if (words.end() - moves > vault::Record::max_plies + 1) fail("more than {} moves", vault::Record::max_plies);
  for (word = moves + (moves != words.end()); word != words.end(); ++word) {
    try {
      position.moves.push_back(play_written(variant, referee, *word));
    } catch (const Error& error) {
      fail("move {}: {}", position.moves.size() + 1, error.what());
    }
  }
  return position;
}

std::string score_text(const Score& score) {
  if (!score.mate_plies && xiangqi::is_decisive(score.value)) return score.value > 0 ? "won" : "lost";
  if (!score.mate_plies) return score.value == 0 ? "0.00" : formatted("{:+.2f}", score.value / 100.0);
  return formatted("{}#{}", *score.mate_plies > 0 ? "" : "-", std::abs(score.mate_moves()));
}

std::string standing_text(const Verdict& verdict) {
  if (!verdict.over) return verdict.reason;
  // A checkers result is a bare digit, and its reason names the winner anyway.
  return formatted("Game over: {}{}", verdict.reason, verdict.result.size() > 1 ? " (" + verdict.result + ")" : "");
}

}  // namespace yueqi::terminal

#include "protocol/games/xiangqi_referee.h"

#include "engine/base/format.h"
#include "engine/xiangqi/board/move_generation.h"
#include "engine/xiangqi/board/move_text.h"

namespace yueqi::xiangqi {

Rules xiangqi_rules(const RuleSettings& settings) {
  return {settings.repetition, settings.no_capture_ply_limit.value_or(usual_no_capture_plies(settings.repetition))};
}

std::string XiangqiReferee::play(std::string_view move) {
  const Move parsed = parse_legal_move(game_.position(), move);
  game_.make(parsed);
  return to_text(parsed);
}

std::string XiangqiReferee::play_written(std::string_view move) {
  const Move parsed = vault::read_move(game_.position(), move);
  game_.make(parsed);
  return to_text(parsed);
}

std::vector<std::string> XiangqiReferee::legal_moves() const {
  std::vector<std::string> moves;
  for (const Move move : xiangqi::legal_moves(game_.position())) moves.push_back(to_text(move));
  return moves;
}

Verdict XiangqiReferee::verdict() const {
  const Outcome outcome = judge(game_, rules_);
  Verdict verdict{outcome.is_over(), std::nullopt, std::string(outcome.result()), Grounds{outcome, game_}};
  if (outcome.winner) verdict.winner = index(*outcome.winner);
  return verdict;
}

std::string XiangqiReferee::diagram() const {
  const Setup setup = setup_of(game_.position());
  std::string text;
  for (int rank = rank_count - 1; rank >= 0; --rank) {
    text += formatted("{} ", rank);
    for (int file = 0; file < file_count; ++file) {
      const auto& occupant = setup[make_square(file, rank)];
      text += formatted(" {}", occupant ? letter_of(*occupant) : '.');
    }
    text += rank == 5 ? "\n   ~~~~~~~~~~~~~~~~~\n" : "\n";
  }
  return text + "   a b c d e f g h i\n";
}

std::string XiangqiReferee::details() const {
  const Position& position = game_.position();
  std::string text = formatted("Key: {:016X}\nCheckers:", position.key());
  for (PieceSet left = checkers_of(position, position.side_to_move()); left != 0;)
    text += " " + to_text(position.square_of(pop_piece(left)));
  return text + "\n";
}

std::optional<std::string> XiangqiReferee::flipped_fen() const {
  return to_fen(flipped(game_.position()), game_.no_capture_plies(), game_.plies_played() / 2 + 1);
}

std::uint64_t XiangqiReferee::perft(int depth, const SearchControl& control) const {
  return xiangqi::perft(game_.position(), depth, control.stop_flag());
}

}  // namespace yueqi::xiangqi

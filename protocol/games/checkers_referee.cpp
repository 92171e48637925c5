#include "protocol/games/checkers_referee.h"

#include "engine/base/format.h"
#include "engine/checkers/rules/move_generation.h"
#include "engine/checkers/rules/move_text.h"
#include "engine/checkers/rules/outcome.h"

namespace yueqi::checkers {

Rules checkers_rules(const RuleSettings& settings) {
  if (settings.ccerl) return Rules::ccerl();
  Rules rules{.goal_lock = settings.goal_lock, .long_hops = settings.long_hops, .move_limit = settings.move_limit};
  if (settings.corners == RuleSettings::Corners::pass) rules.corners = Rules::Corners::pass;
  if (settings.corners == RuleSettings::Corners::closed) rules.corners = Rules::Corners::closed;
  return rules;
}

void CheckersReferee::set_position(const PositionText& position) {
  game_ = Game(start_seats_, game_.rules(), position.fen, position.moves);
}

std::string CheckersReferee::play(std::string_view move) {
  const Move parsed = parse_legal_move(game_.position(), game_.rules(), move);
  game_.make(parsed);
  return to_text(parsed);
}

std::vector<std::string> CheckersReferee::legal_moves() const {
  std::vector<std::string> moves;
  for (const Move move : checkers::legal_moves(game_.position(), game_.rules())) moves.push_back(to_text(move));
  return moves;
}

// A random move is mostly a wasted one, so only those that gain ground count.
std::vector<std::string> CheckersReferee::opening_moves() const {
  std::vector<std::string> moves;
  for (const Move move : checkers::legal_moves(game_.position(), game_.rules())) {
    if (gain_of(game_.position().mover(), move) > 0) moves.push_back(to_text(move));
  }
  return moves.empty() ? legal_moves() : moves;
}

Verdict CheckersReferee::verdict() const {
  const Outcome outcome = judge(game_);
  Verdict verdict{outcome.is_over(), std::nullopt, outcome.result(), Grounds{outcome, game_}};
  if (outcome.winner) verdict.winner = game_.position().seat_of(*outcome.winner);
  return verdict;
}

std::string CheckersReferee::seat_name(int seat) const {
  return formatted("Army {}", number_of(game_.position().seats()[seat]));
}

std::uint64_t CheckersReferee::perft(int depth, const SearchControl& control) const {
  return checkers::perft(game_.position(), game_.rules(), depth, control);
}

}  // namespace yueqi::checkers

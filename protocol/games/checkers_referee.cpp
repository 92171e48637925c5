#include "protocol/games/checkers_referee.h"

#include "engine/base/error.h"
#include "engine/base/format.h"
#include "engine/checkers/rules/move_generation.h"
#include "engine/checkers/rules/move_text.h"
#include "engine/checkers/rules/outcome.h"
#include "engine/checkers/rules/sides.h"

namespace yueqi::checkers {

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
  if (game_.rules().places && plays_on(game_.position(), game_.rules())) {
    for (const Army army : game_.position().seats()) verdict.places.push_back(outcome.places[army]);
  }
  return verdict;
}

int CheckersReferee::team_of(int seat) const {
  const Position& position = game_.position();
  return position.seat_of(first_of(side_of(position, game_.rules(), position.seats()[seat])));
}

void CheckersReferee::check_teams() const {
  const Teams& teams = game_.rules().teams;
  const ArmySet seated = game_.position().seated();
  for (const ArmySet team : teams.members) {
    if (const ArmySet absent = team & ~seated; absent != 0) {
      fail("the teams {} name army {}, which does not play in this game", teams_text(teams),
           number_of(first_of(absent)));
    }
    if (team == seated) fail("the team {} has no rival", team_text(team));
  }
}

std::string CheckersReferee::seat_name(int seat) const {
  return formatted("Army {}", number_of(game_.position().seats()[seat]));
}

std::uint64_t CheckersReferee::perft(int depth, const SearchControl& control) const {
  return checkers::perft(game_.position(), game_.rules(), depth, control);
}

}  // namespace yueqi::checkers

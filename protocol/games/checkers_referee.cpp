#include "protocol/games/checkers_referee.h"

#include "engine/base/error.h"
#include "engine/base/format.h"
#include "engine/checkers/rules/move_generation.h"
#include "engine/checkers/rules/move_text.h"
#include "engine/checkers/rules/outcome.h"
#include "engine/checkers/rules/sides.h"

namespace yueqi::checkers {

void CheckersReferee::set_position(const PositionText& position) {
  CheckersReferee next = *this;
  next.game_ = Game(start_seats_, game_.rules(), position.fen);
  next.leave_out_resigners();
  for (std::size_t played = 0; played < position.moves.size(); ++played) {
    try {
      next.play(position.moves[played]);
    } catch (const Error& error) {
      fail("move {}: {}", played + 1, error);
    }
  }
  *this = std::move(next);
}

// The move limit falls after the same move in both games.
void CheckersReferee::leave_out_resigners() {
  const Position& position = game_.position();
  remaining_.reset();
  if (position.resigners().empty()) return;
  Fen rest{position.without_resigners()};
  Army army = position.mover();
  for (int ply = 0; ply < game_.plies(); ++ply) {
    for (int step = 1; step < position.seat_count(); ++step) army = position.after(army);
    rest.plies += position.has_resigned(army) ? 0 : 1;
  }
  remaining_.emplace(rest, game_.rules());
}

std::string CheckersReferee::play(std::string_view move) {
  const Move parsed = parse_legal_move(game_.position(), game_.rules(), move);
  if (remaining_ && parsed != Move::resign && !has_resigned(seat_to_move())) remaining_->make(parsed);
  game_.make(parsed);
  if (parsed == Move::resign) leave_out_resigners();
  return to_text(parsed);
}

std::vector<std::string> CheckersReferee::path_of(std::string_view move) const {
  const Move parsed = parse_legal_move(game_.position(), game_.rules(), move);
  std::vector<std::string> path;
  if (!moves_a_man(parsed)) return path;
  for (const Cell cell : checkers::path_of(game_.position(), game_.rules(), parsed)) path.push_back(to_text(cell));
  return path;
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

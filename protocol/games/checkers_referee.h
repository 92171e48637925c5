#pragma once

#include <optional>
#include <vector>

#include "engine/checkers/rules/game.h"
#include "engine/checkers/rules/outcome.h"
#include "protocol/games/variant.h"

namespace yueqi::checkers {

extern const GameTraits game_traits;

// What a Verdict rests on.
struct Grounds {
  Outcome outcome;
  Game game;
};

// Seats are the armies of the position in ascending order, so a FEN may change their number.
class CheckersReferee final : public Referee {
 public:
  // `armies` is a count or a list, as `variant checkers` takes it. Throws Error.
  CheckersReferee(std::string_view armies, const RuleSettings& settings)
      : start_seats_(parse_seats(armies)), game_(start_seats_, checkers_rules(settings)) {}

  const Game& game() const { return game_; }
  // The game of those who have not resigned, which is all that a search needs to know.
  const Game& remaining_game() const { return remaining_ ? *remaining_ : game_; }

  std::unique_ptr<Referee> clone() const override { return std::make_unique<CheckersReferee>(*this); }
  void set_position(const PositionText& position) override;
  std::string play(std::string_view move) override;
  std::vector<std::string> legal_moves() const override;
  std::vector<std::string> opening_moves() const override;
  Verdict verdict() const override;
  int seat_count() const override { return game_.position().seat_count(); }
  int seat_to_move() const override { return game_.position().seat_of(game_.position().mover()); }
  int team_of(int seat) const override;
  bool has_retired(int seat) const override { return game_.position().is_retired(game_.position().seats()[seat]); }
  bool has_resigned(int seat) const override { return game_.position().has_resigned(game_.position().seats()[seat]); }
  std::vector<std::string> path_of(std::string_view move) const override;
  void check_teams() const override;
  std::string seat_name(int seat) const override;
  std::string fen() const override { return checkers::to_fen(game_.position()); }
  std::string diagram() const override { return checkers::diagram(game_.position()); }
  std::uint64_t perft(int depth, const SearchControl& control) const override;

 private:
  void leave_out_resigners();

  std::vector<Army> start_seats_;
  Game game_;
  std::optional<Game> remaining_;  // since the last resignation
};

// Throws std::bad_cast for another game's referee.
inline const Game& game_of(const Referee& referee) { return dynamic_cast<const CheckersReferee&>(referee).game(); }

}  // namespace yueqi::checkers

#pragma once

#include "engine/xiangqi/rules/game.h"
#include "engine/xiangqi/rules/outcome.h"
#include "protocol/games/variant.h"

namespace yueqi::xiangqi {

extern const GameTraits game_traits;

// What a Verdict rests on.
struct Grounds {
  Outcome outcome;
  Game game;
};

Rules xiangqi_rules(const RuleSettings& settings);

class XiangqiReferee final : public Referee {
 public:
  explicit XiangqiReferee(const RuleSettings& settings) : rules_(xiangqi_rules(settings)) {}

  const Game& game() const { return game_; }

  std::unique_ptr<Referee> clone() const override { return std::make_unique<XiangqiReferee>(*this); }
  void set_position(const PositionText& position) override { game_ = Game(position.fen, position.moves); }
  std::string play(std::string_view move) override;
  std::string play_written(std::string_view move) override;
  std::vector<std::string> legal_moves() const override;
  Verdict verdict() const override;
  int seat_count() const override { return 2; }
  int seat_to_move() const override { return index(game_.position().side_to_move()); }
  std::string seat_name(int seat) const override { return std::string(name_of(static_cast<Side>(seat))); }
  std::string fen() const override { return game_.fen(); }
  std::string diagram() const override;
  std::string details() const override;
  std::optional<std::string> flipped_fen() const override;
  std::uint64_t perft(int depth, const SearchControl& control) const override;

 private:
  Rules rules_;
  Game game_;
};

// Throws std::bad_cast for another game's referee.
inline const Game& game_of(const Referee& referee) { return dynamic_cast<const XiangqiReferee&>(referee).game(); }

}  // namespace yueqi::xiangqi

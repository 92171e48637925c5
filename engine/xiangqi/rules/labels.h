// What each move of a cycle does. A rule set has the moves labelled, and gives its verdict from the labels.
#pragma once

#include <cstdint>

#include "engine/xiangqi/rules/game.h"
#include "engine/xiangqi/rules/repetition.h"

namespace yueqi::xiangqi {

// When a threat is new: if its attacker did not have it before the move, or only if no piece had it.
enum class Novelty : std::uint8_t { by_attacker, by_victim };

struct LabelledMove {
  Label label = Label::idle;
  PieceSet victims = 0;  // of a chase
};

struct Chase {
  PieceSet attackers = 0;
  PieceSet victims = 0;
};

// Goes through a game from its last move backwards. A label is worked out only when it is asked for, since one idle
// move usually settles the matter.
class Labeller {
 public:
  explicit Labeller(const Game& game) : game_(game), position_(game.position()) {}

  // How many moves of the game follow this one.
  int back() const { return back_; }
  void step_back() {
    position_.unmake(ply().move, ply().captured);
    ++back_;
  }

  // The position after the move.
  const Position& position() const { return position_; }
  Side mover() const { return ~position_.side_to_move(); }
  bool checks() const { return ply().in_check; }
  bool answers_check() const { return game_.ply(back_ + 1).in_check; }

  // Those of `victims` against which the move makes a new threat, in the sense of threats_of().
  PieceSet chased(PieceSet victims, Novelty novelty) const;
  // The new threats by attacker, less those of an attacker that the move has only freed from a pin.
  Chase visible_chase() const;
  // The gravest thing that the move does, in the sense of Gains.
  LabelledMove label(Scrutiny scrutiny) const;

 private:
  const Game::Ply& ply() const { return game_.ply(back_); }
  Position position_before() const;
  LabelledMove chase_label(const Position& again, Scrutiny scrutiny) const;

  const Game& game_;
  Position position_;
  int back_ = 0;
};

}  // namespace yueqi::xiangqi

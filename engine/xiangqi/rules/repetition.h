#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "engine/base/repetition_rule.h"
#include "engine/xiangqi/rules/game.h"

namespace yueqi::xiangqi {

using yueqi::RepetitionRule;

struct Repetition {
  // What a side did on every one of its moves, from the mildest to the worst.
  enum class Offence : std::uint8_t { none, chase, check };

  std::array<Offence, 2> offences{};
  std::array<Piece, 2> victims{};  // the piece that each side chases
  std::optional<Side> loser;
};

// Judges the last `window` plies, which must lead from a position back to itself.
Repetition judge_repetition(const Game& game, int window, RepetitionRule rule);

}  // namespace yueqi::xiangqi

// A small network that scores a position of two armies and has a policy for its moves.
#pragma once

#include <string_view>

#include "engine/checkers/eval/layers.h"
#include "engine/checkers/eval/network_file.h"

namespace yueqi::checkers {

struct Network : IntegerLayers<features::input_count>, NetworkFile<Network> {
  static constexpr std::string_view magic = "YQCN";
  static constexpr std::uint32_t format_version = 2;
  static std::string_view embedded_bytes();

  // All of these need a position for which features::describe() holds.
  void refresh(Accumulator& accumulator, const Position& position, Army viewer) const;
  // Follows one round: a move of the viewer and one of the other army. Either may be a pass.
  void advance(Accumulator& next, const Accumulator& last, Army viewer, Move own, Move reply) const;
  // The mover's lead, from the mover's accumulator. Also fills `hidden`.
  int evaluate(const Accumulator& accumulator, const Position& position, const Rules& rules, Hidden& hidden) const;
  int evaluate(const Position& position, const Rules& rules) const;
};

}  // namespace yueqi::checkers

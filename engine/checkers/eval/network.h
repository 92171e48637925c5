// A small network that scores a position of two armies and says which moves are promising.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "engine/checkers/eval/layers.h"

namespace yueqi::checkers {

struct Network : IntegerLayers<features::input_count> {
  static constexpr std::string_view magic = "YQCN";

  static std::shared_ptr<const Network> embedded();
  // Throws Error for anything but an undamaged network of this version.
  static std::shared_ptr<const Network> parse(std::string_view bytes);
  static std::shared_ptr<const Network> load(const std::string& file);
  std::string to_bytes() const { return written(magic); }

  // All of these need a position for which features::describe() holds.
  void refresh(Accumulator& accumulator, const Position& position, Army viewer) const;
  // Follows one round: a move of the viewer and one of the other army. Either may be a pass.
  void advance(Accumulator& next, const Accumulator& last, Army viewer, Move own, Move reply) const;
  // The mover's lead, from the mover's accumulator. Also fills `hidden`.
  int evaluate(const Accumulator& accumulator, const Position& position, const Rules& rules, Hidden& hidden) const;
  int evaluate(const Position& position, const Rules& rules) const;
};

}  // namespace yueqi::checkers

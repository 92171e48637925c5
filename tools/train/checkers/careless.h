// Players that look no further than their own move, to train and test against.
#pragma once

#include <optional>
#include <string_view>

#include "engine/base/random.h"
#include "engine/checkers/search/habits.h"

namespace yueqi::checkers::training {

struct Careless {
  Manner manner;
  float slip = 0;  // the chance of any move that does not retreat
  int kept = 0;    // its so many hindmost men stay at home while another can advance

  // `greedy`, `noisy` or `straggling`.
  static std::optional<Careless> named(std::string_view name);
  static Careless any(Random& random);

  Move choose(const Position& position, const Rules& rules, Random& random) const;
};

}  // namespace yueqi::checkers::training

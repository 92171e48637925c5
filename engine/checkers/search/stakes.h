// What a forecast is worth to each army, given the teams and whether places count.
#pragma once

#include <array>
#include <vector>

#include "engine/checkers/eval/forecaster.h"
#include "engine/checkers/rules/outcome.h"
#include "engine/checkers/search/parameters.h"
#include "engine/search/report.h"

namespace yueqi::checkers {

// Partners have the same figures.
struct Prospects {
  ByArmy<float> leads;    // in moves, over the rivals; the nearest count most, unless the game is for places
  ByArmy<float> chances;  // to win
  ByArmy<float> values;   // what the army plays for: its lead, and a prize for winning or for each rival beaten
};

class Stakes {
 public:
  Stakes(const Position& root, const Rules& rules, const Parameters& parameters);

  // For a position at or below the root. `outcome` is how the rules judge it.
  Prospects weigh(const Position& position, const Forecast& forecast, const Outcome& outcome) const;

 private:
  using BySide = std::array<float, army_count>;

  // When each side is expected to finish, in rounds from now.
  BySide finishing_times(const Position& position, const Forecast& forecast, float spread) const;
  float lead_of(int side, const BySide& times, float spread) const;
  float share_beaten(int side, const BySide& times, float spread, const Outcome& outcome) const;

  const Parameters& parameters_;
  bool for_places_;
  std::array<ArmySet, army_count> sides_{};  // those still playing at the root
  int side_count_ = 0;
  int all_sides_;
};

// Puts the chances into the line, in thousandths by seat.
void set_chances(Line& line, const Position& position, const ByArmy<float>& chances);

}  // namespace yueqi::checkers

// What both evaluations want to know about an army. Their scores are in hundredths of a move.
#pragma once

#include <array>
#include <cstdint>

#include "engine/checkers/rules/position.h"
#include "engine/checkers/rules/rules.h"

namespace yueqi::checkers {

constexpr int one_move = 100;
constexpr int highest_evaluation = 20'000;
constexpr int longest_leap = 6;

struct Survey {
  // Per man, half the rows that its best chain of hops gains, from 0 to longest_leap.
  std::array<std::uint8_t, full_army> leaps{};
  // The progress of the hindmost man and of the next.
  int rear = 8;
  int second_rear = 8;
  // The steps that men owe because their lattice has too few cells in the goal.
  int misfits = 0;
};

Survey survey_of(const Position& position, const Rules& rules, Army army);
// The same with no leaps, for a fraction of the cost.
Survey formation_of(const Position& position, Army army);

}  // namespace yueqi::checkers

#pragma once

#include <cstdint>
#include <span>

#include "engine/checkers/race/course.h"
#include "engine/checkers/race/race_table.h"

namespace yueqi::checkers {

// Looks for a shorter and shorter plan along one course. All moves are on the turned board, and every plan is legal.
class RaceSolver {
 public:
  // Reads the table up to `radius`, and counts the positions that it expands in `nodes`.
  RaceSolver(const Course& course, const RaceTable& table, int radius, std::uint64_t& nodes)
      : course_(course), table_(table), radius_(course.army_size() == full_army ? radius : 0), nodes_(nodes) {}

  // Runs one beam, and replaces `best` if that is empty or the beam finds a shorter plan. Returns whether a wider
  // beam might do better.
  bool improve(Plan& best, std::span<const Move> first_moves, std::size_t width, const Interrupt& interrupt);

 private:
  std::optional<int> table_distance(const CellSet& men) const;
  bool descend(const CellSet& men, int distance, Plan& plan);

  const Course& course_;
  const RaceTable& table_;
  int radius_;
  std::uint64_t& nodes_;
};

}  // namespace yueqi::checkers

#pragma once

#include <optional>
#include <vector>

#include "engine/checkers/race/race_solver.h"
#include "engine/checkers/search/task.h"

namespace yueqi::checkers {

// Plays for an army that has the way to its goal to itself. It keeps each army's plan from move to move and gives it
// up only for a shorter one, so an army that follows it always arrives.
class Racer {
 public:
  // Nothing if no plan is found, or if the move limit would fall first. Each step of depth doubles the beam.
  std::optional<Report> search(Task& task);
  void forget() { memories_ = {}; }

 private:
  struct Memory {
    CellSet start;
    Plan plan;
  };
  class Run;

  // What is left of the army's last plan, if that passes through the course's start and still works.
  Plan recall(Army army, const Course& course) const;
  // Builds as much of the table as this search can spare the time for, and returns the radius that it may use.
  int prepare_table(const Task& task, const Course& course, int useful_radius);

  RaceTable table_;
  ByArmy<Memory> memories_;
};

}  // namespace yueqi::checkers

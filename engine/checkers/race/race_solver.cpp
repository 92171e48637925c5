#include "engine/checkers/race/race_solver.h"

#include "engine/checkers/race/beam.h"
#include "engine/checkers/race/transfer.h"

namespace yueqi::checkers {
namespace {

// Ten men that only ever step need fewer than this from anywhere.
constexpr std::size_t longest_plan = 160;
constexpr std::size_t narrowest_transfer_beam = 256;

// The spread makes the hindmost men move first, while they still have others to hop over.
constexpr Beam::Weights race_weights = {.distance = 10, .sideways = 9, .spread = 1};

}  // namespace

std::optional<int> RaceSolver::table_distance(const CellSet& men) const {
  return radius_ > 0 ? table_.distance(men, radius_) : std::nullopt;
}

// Follows the table with legal moves. The table knows neither other armies nor the goal lock, so this can fail.
bool RaceSolver::descend(const CellSet& men, int distance, Plan& plan) {
  if (course_.fewest_moves_from(men) == 0) return true;
  ++nodes_;
  for (const Move move : course_.moves_from(men)) {
    const CellSet next = moved(men, move);
    if (table_distance(next) != distance - 1) continue;
    plan.push_back(move);
    return descend(next, distance - 1, plan);
  }
  return false;
}

bool RaceSolver::improve(Plan& best, std::span<const Move> first_moves, std::size_t width, const Interrupt& interrupt) {
  if (course_.is_transfer() && !best.empty() && width >= narrowest_transfer_beam) {
    const Plan plan = find_transfer(course_, first_moves, width, best.size(), nodes_, interrupt);
    if (!plan.empty()) best = plan;
    return true;
  }
  Beam beam(course_, race_weights, first_moves, width);
  const auto moves_to_spare = [&] {
    return static_cast<int>(best.empty() ? longest_plan : best.size() - 1) - beam.depth();
  };
  while (moves_to_spare() > 0) {
    if (!beam.advance(nodes_, interrupt)) return beam.has_overflowed() || interrupt();
    for (std::size_t place = 0; place < beam.layer().size(); ++place) {
      if (place % 1024 == 0 && interrupt()) return true;
      const CellSet& men = beam.layer()[place].men;
      const int fewest = course_.fewest_moves_from(men);
      const std::optional<int> distance = fewest == 0 ? 0 : table_distance(men);
      if (distance.value_or(fewest) > moves_to_spare()) {
        beam.close(place);
      } else if (distance && *distance <= radius_) {
        Plan plan = beam.plan_to(beam.depth(), place);
        if (descend(men, *distance, plan)) best = plan;
      }
    }
  }
  return beam.has_overflowed();
}

}  // namespace yueqi::checkers

#include "engine/checkers/eval/survey.h"

#include <algorithm>
#include <bit>

#include "engine/checkers/rules/hop_map.h"

namespace yueqi::checkers {
namespace {

// `cells` is one lattice's word, and not empty.
int furthest_progress(Army army, int lattice, std::uint64_t cells) {
  // Bits run by rows, so the two armies that cross the rows need look at only one cell.
  if (army == Army::one) return progress_of(army, static_cast<Cell>(64 * lattice + 63 - std::countl_zero(cells)));
  if (army == Army::four) return progress_of(army, static_cast<Cell>(64 * lattice + std::countr_zero(cells)));
  int furthest = -8;
  for_each_cell(lattice, cells, [&](Cell cell) { furthest = std::max(furthest, progress_of(army, cell)); });
  return furthest;
}

}  // namespace

Survey formation_of(const Position& position, Army army) {
  Survey survey;
  unsigned counts = 0;  // a byte per lattice
  for (const Cell cell : position.men(army)) {
    const int progress = progress_of(army, cell);
    survey.second_rear = std::min(survey.second_rear, std::max(survey.rear, progress));
    survey.rear = std::min(survey.rear, progress);
    counts += 1U << 8 * lattice_of(star.view[army][cell]);
  }
  // The lattices' shares of the bottom corner.
  constexpr std::array<int, lattice_count> room = {3, 1, 3, 3};
  for (int lattice = 0; lattice < lattice_count; ++lattice) {
    survey.misfits += std::max(0, static_cast<int>(counts >> 8 * lattice & 255) - room[lattice]);
  }
  return survey;
}

Survey survey_of(const Position& position, const Rules& rules, Army army) {
  Survey survey = formation_of(position, army);
  const auto men = position.men(army);
  const HopMap::Landings landings = HopMap(position.occupied(), rules, army).landings(men);
  for (std::size_t man = 0; man < men.size(); ++man) {
    const int furthest = furthest_progress(army, lattice_of(men[man]), landings[man] | bit_of(men[man]));
    survey.leaps[man] = std::min((furthest - progress_of(army, men[man])) >> 1, longest_leap);
  }
  return survey;
}

}  // namespace yueqi::checkers

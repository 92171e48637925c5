#include "engine/checkers/eval/survey.h"

#include <algorithm>

#include "engine/checkers/rules/hop_map.h"

namespace yueqi::checkers {
namespace {

// Per army, lattice and progress from -8 on, the cells with at least that progress.
using Fronts = ByArmy<std::array<std::array<std::uint64_t, grid_size + 2 * longest_leap>, lattice_count>>;

Fronts make_fronts() {
  Fronts fronts;
  for (const Army army : all_armies) {
    for (const Cell cell : star.cells) {
      for (int row = 0; row <= progress_of(army, cell) + 8; ++row) fronts[army][lattice_of(cell)][row] |= bit_of(cell);
    }
  }
  return fronts;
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
  static const Fronts fronts = make_fronts();
  Survey survey = formation_of(position, army);
  const auto men = position.men(army);
  const HopMap::Landings landings = HopMap(position.occupied(), rules, army).landings(men);
  for (std::size_t man = 0; man < men.size(); ++man) {
    const std::uint64_t* const ahead = &fronts[army][lattice_of(men[man])][progress_of(army, men[man]) + 8];
    int leap = 0;
    for (int rows = 2; rows <= 2 * longest_leap; rows += 2) leap += (landings[man] & ahead[rows]) != 0 ? 1 : 0;
    survey.leaps[man] = static_cast<std::uint8_t>(leap);
  }
  return survey;
}

}  // namespace yueqi::checkers

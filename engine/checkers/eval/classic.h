// The linear evaluation. It values one army at a time, so it serves every seating.
#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

#include "engine/checkers/eval/survey.h"

namespace yueqi::checkers {

// A named run of weights.
struct Term {
  std::string_view name;
  int first;
  int size;

  constexpr Term then(std::string_view next_name, int next_size) const { return {next_name, first + size, next_size}; }
};

namespace terms {

constexpr Term cells = {"cells", 0, 65};  // by rows, each from its middle outwards
constexpr Term rear = cells.then("rear", grid_size);
constexpr Term gap = rear.then("gap", 7);  // rows between the two hindmost men
constexpr Term misfits = gap.then("misfits", 6);
// These have one half for a waiting army and one for the mover.
constexpr Term best_leap = misfits.then("best-leap", 2 * (longest_leap + 1));
constexpr Term leaps = best_leap.then("leaps", 2 * (longest_leap + 1));
constexpr Term rear_leaps = leaps.then("rear-leaps", 2);
constexpr Term tempo = rear_leaps.then("tempo", 1);

inline constexpr std::array<Term, 8> all = {cells, rear, gap, misfits, best_leap, leaps, rear_leaps, tempo};
constexpr int weight_count = tempo.first + tempo.size;

}  // namespace terms

class Classic {
 public:
  using Weights = std::array<int, terms::weight_count>;
  static constexpr int heaviest_weight = 5000;

  explicit Classic(const Weights& weights);
  // The fitted weights that ship in the program.
  static const Classic& embedded();
  // Distance to the goal and little else: where fitting starts, and what it falls back on for rare cells.
  static Classic plain();
  // Throws Error naming the line.
  static Classic parse(std::string_view text);
  std::string to_text() const;

  const Weights& weights() const { return weights_; }
  int cell_worth(Army army, Cell cell) const { return cell_worths_[army][cell]; }
  int move_worth(Army army, Move move) const { return cell_worth(army, target(move)) - cell_worth(army, origin(move)); }
  // For ordering moves. Of two equal gains, the one from further back is usually the better.
  int policy(Army army, Move move) const { return 4 * move_worth(army, move) - 4 * progress_of(army, origin(move)); }

  // Calls visit(weight's index, how many times it counts) for all that makes up the army's worth.
  template <typename Visitor>
  void for_each_weight(const Position& position, Army army, const Survey& survey, const Visitor& visit) const {
    const int moving = position.mover() == army ? 1 : 0;
    const int half = moving * (longest_leap + 1);
    const auto men = position.men(army);
    int best_leap = 0;
    int rear_leaps = 0;
    for (std::size_t man = 0; man < men.size(); ++man) {
      const int leap = survey.leaps[man];
      visit(cell_slots_[army][men[man]], 1);
      visit(terms::leaps.first + half + leap, leap > 0 ? 1 : 0);
      best_leap = std::max(best_leap, leap);
      rear_leaps += progress_of(army, men[man]) <= survey.second_rear ? leap : 0;
    }
    visit(terms::rear.first + survey.rear + 8, 1);
    visit(terms::gap.first + std::min(survey.second_rear - survey.rear, terms::gap.size - 1), 1);
    visit(terms::misfits.first + std::min(survey.misfits, terms::misfits.size - 1), 1);
    visit(terms::best_leap.first + half + best_leap, 1);
    visit(terms::rear_leaps.first + moving, rear_leaps);
    visit(terms::tempo.first, moving);
  }

  // How near the army is to finishing. Only differences between armies mean anything.
  int worth(const Position& position, Army army, const Survey& survey) const;
  // About what an army that has finished is worth.
  int full_worth() const { return full_army * goal_cell_worth_ + weights_[terms::rear.first + 8 + goal_progress]; }
  // What a short army is credited for the men that it need not bring home.
  int absent_worth(const Position& position, Army army) const;

  // The army's lead over the others: over the one other, or over a blend of the best and the average.
  int evaluate(const Position& position, const Rules& rules, Army army) const;

 private:
  Weights weights_;
  ByArmy<ByCell<std::uint8_t>> cell_slots_;
  ByArmy<ByCell<std::int16_t>> cell_worths_;
  int goal_cell_worth_ = 0;  // on average
};

}  // namespace yueqi::checkers

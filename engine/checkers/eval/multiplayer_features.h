// The multiplayer network's inputs, for inference and training alike. Each army in turn sees the board with itself at
// the top, so one set of weights serves every corner and every seating. The outputs are laid out as in features.h.
#pragma once

#include "engine/checkers/eval/features.h"
#include "engine/checkers/eval/habit.h"
#include "engine/checkers/rules/sides.h"

namespace yueqi::checkers::multiplayer_features {

// The men come first, by how many corners clockwise of the viewer their army starts. The viewer's own formation
// follows.
constexpr int first_leap = army_count * cell_count;  // a man's row and its leap, for a waiting army and for the mover
constexpr int first_rear = first_leap + 2 * grid_size * longest_leap;
constexpr int first_second_rear = first_rear + grid_size;
constexpr int first_misfits = first_second_rear + grid_size;
constexpr int first_holes = first_misfits + full_army;   // the empty cells of the goal
constexpr int first_wait = first_holes + full_army + 1;  // the number of armies, and the plies until the viewer moves
// For each stranger that stays in the goal, one of the hindmost men need not come.
constexpr int first_strangers = first_wait + army_count * army_count;
constexpr int first_needed_rear = first_strangers + full_army;  // the row of the hindmost man that must
constexpr int first_spared = first_needed_rear + grid_size;     // the rows that the others lack, in threes
constexpr int most_spared = 23;
// The table and its rules.
constexpr int first_habit = first_spared + most_spared + 1;  // by corner, if it is not careful
constexpr int first_partner = first_habit + army_count * (habit_count - 1);
constexpr int goal_lock_input = first_partner + army_count;
constexpr int first_corners = goal_lock_input + 1;  // if they are not open
constexpr int input_count = first_corners + 2;

// The network knows full armies in any game but that of the two-army network.
inline bool describe(const Position& position, const Rules& rules) {
  const auto is_full = [&](Army army) { return position.men(army).size() == full_army; };
  return position.seat_count() > 1 && !features::describe(position, rules) &&
         std::ranges::all_of(position.seats(), is_full);
}

inline int corners_between(Army viewer, Army army) {
  const int corners = index(army) - index(viewer);
  return corners < 0 ? corners + army_count : corners;
}

inline int man_input(Army viewer, Army owner, Cell cell) {
  return corners_between(viewer, owner) * cell_count + features::place_of(viewer, cell);
}

// Calls `add` with the men's inputs, and those that last for a whole search.
template <typename Adder>
void add_table_inputs(const Position& position, const Rules& rules, const Habits& habits, Army viewer,
                      const Adder& add) {
  for (const Army army : position.seats()) {
    for (const Cell cell : position.men(army)) add(man_input(viewer, army, cell));
    const int corners = corners_between(viewer, army);
    const int habit = static_cast<int>(habits[army]);
    if (habit > 0) add(first_habit + corners * (habit_count - 1) + habit - 1);
    if (army != viewer && is_among(army, side_of(position, rules, viewer))) add(first_partner + corners);
  }
  if (rules.goal_lock) add(goal_lock_input);
  if (rules.corners != Rules::Corners::open) add(first_corners + static_cast<int>(rules.corners) - 1);
}

// The inputs that depend on the whole board, and are found afresh for each position.
class SurveyInputs {
 public:
  SurveyInputs(const Position& position, const Rules& rules, Army viewer) {
    const Survey survey = survey_of(position, rules, viewer);
    const int wait = position.plies_until(viewer);
    for (int man = 0; man < full_army; ++man) {
      const int row = (wait == 0 ? grid_size : 0) + progress_of(viewer, position.men(viewer)[man]) + 8;
      add(first_leap + row * longest_leap + survey.leaps[man] - 1);
      size_ -= survey.leaps[man] > 0 ? 0 : 1;
    }
    const int holes = star.goal[viewer].without(position.occupied()).size();
    add(first_rear + survey.rear + 8);
    add(first_second_rear + survey.second_rear + 8);
    add(first_misfits + survey.misfits);
    add(first_holes + holes);
    add(first_wait + (position.seat_count() - 1) * army_count + wait);
    const int strangers = full_army - holes - position.men_in_goal(viewer);
    if (strangers > 0 && strangers <= most_stragglers) add_strangers(position, viewer, strangers);
  }

  const std::uint16_t* begin() const { return inputs_.data(); }
  const std::uint16_t* end() const { return inputs_.data() + size_; }

 private:
  static constexpr int most_stragglers = 6;  // more are an army that has not yet left

  void add(int input) { inputs_[size_++] = static_cast<std::uint16_t>(input); }

  void add_strangers(const Position& position, Army viewer, int strangers) {
    std::array<std::uint8_t, grid_size> in_row{};
    for (const Cell cell : position.men(viewer)) ++in_row[progress_of(viewer, cell) + 8];
    int row = 0;
    int spared = 0;
    for (int behind = in_row[0]; behind <= strangers; behind += in_row[++row]) spared += behind;
    spared += strangers * std::max(goal_progress + 8 - row, 0);
    add(first_strangers + strangers);
    add(first_needed_rear + row);
    add(first_spared + std::min(spared / 3, most_spared));
  }

  std::array<std::uint16_t, full_army + 8> inputs_;
  int size_ = 0;
};

inline int score_output(const Position& position, Army viewer) {
  // The stages grow shorter towards the goal, where half a move decides the game.
  constexpr std::array<int, features::phase_count - 1> stages = {-25, 5, 27, 42, 52};
  return static_cast<int>(std::ranges::count_if(stages, [&](int stage) { return position.progress(viewer) >= stage; }));
}

}  // namespace yueqi::checkers::multiplayer_features

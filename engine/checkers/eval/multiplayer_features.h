// The multiplayer network's inputs, for inference and training alike. Each army in turn sees the board with itself at
// the top, so one set of weights serves every corner and every seating. The outputs are laid out as in features.h.
#pragma once

#include "engine/checkers/eval/features.h"

namespace yueqi::checkers::multiplayer_features {

// The men come first, by how many corners clockwise of the viewer their army starts. The rest is the viewer's own.
constexpr int first_leap = army_count * cell_count;  // a man's row and its leap, for a waiting army and for the mover
constexpr int first_rear = first_leap + 2 * grid_size * longest_leap;
constexpr int first_second_rear = first_rear + grid_size;
constexpr int first_misfits = first_second_rear + grid_size;
constexpr int first_holes = first_misfits + full_army;   // the empty cells of the goal
constexpr int first_wait = first_holes + full_army + 1;  // the number of armies, and the plies until the viewer moves
constexpr int input_count = first_wait + army_count * army_count;

// The network knows full armies in any seating but that of the two-army network.
inline bool describe(const Position& position) {
  const auto is_full = [&](Army army) { return position.men(army).size() == full_army; };
  return position.seat_count() > 1 && !position.is_face_to_face() && std::ranges::all_of(position.seats(), is_full);
}

inline int man_input(Army viewer, Army owner, Cell cell) {
  const int corners = index(owner) - index(viewer);
  return (corners < 0 ? corners + army_count : corners) * cell_count + features::place_of(viewer, cell);
}

// The inputs that depend on the whole board, and are found afresh for each position.
struct SurveyInputs {
  std::array<std::uint16_t, full_army + 5> inputs;
  int size = 0;

  SurveyInputs(const Position& position, const Rules& rules, Army viewer) {
    const Survey survey = survey_of(position, rules, viewer);
    const int wait = position.plies_until(viewer);
    for (int man = 0; man < full_army; ++man) {
      const int row = (wait == 0 ? grid_size : 0) + progress_of(viewer, position.men(viewer)[man]) + 8;
      inputs[size] = first_leap + row * longest_leap + survey.leaps[man] - 1;
      size += survey.leaps[man] > 0 ? 1 : 0;
    }
    inputs[size++] = first_rear + survey.rear + 8;
    inputs[size++] = first_second_rear + survey.second_rear + 8;
    inputs[size++] = first_misfits + survey.misfits;
    inputs[size++] = first_holes + star.goal[viewer].without(position.occupied()).size();
    inputs[size++] = first_wait + (position.seat_count() - 1) * army_count + wait;
  }

  const std::uint16_t* begin() const { return inputs.data(); }
  const std::uint16_t* end() const { return inputs.data() + size; }
};

inline int score_output(const Position& position, Army viewer) {
  // The stages grow shorter towards the goal, where half a move decides the game.
  constexpr std::array<int, features::phase_count - 1> stages = {-25, 5, 27, 42, 52};
  return static_cast<int>(std::ranges::count_if(stages, [&](int stage) { return position.progress(viewer) >= stage; }));
}

}  // namespace yueqi::checkers::multiplayer_features

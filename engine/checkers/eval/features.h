// The network's inputs and outputs, for inference and training alike. The board is seen with the mover at the top.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>

#include "engine/checkers/eval/survey.h"

namespace yueqi::checkers::features {

// Each kind of input has one half for the mover's army and one for the other.
constexpr int first_leap = 2 * cell_count;                             // a man's row and its leap
constexpr int first_rear = first_leap + 2 * grid_size * longest_leap;  // the row of the hindmost man
constexpr int first_second_rear = first_rear + 2 * grid_size;
constexpr int first_misfits = first_second_rear + 2 * grid_size;
constexpr int input_count = first_misfits + 2 * full_army;

// The sums of the first layer. Their halves are clipped and multiplied in pairs, which gives the hidden values.
constexpr int sum_count = 128;
constexpr int hidden_count = sum_count / 2;

// Each output is a bias and a row of weights on the hidden values. The score is one of the first few, by the phase of
// the game. A move's policy logit is the sum of those of its two cells and a bias for the rows that it gains.
constexpr int phase_count = 6;
constexpr int first_origin = phase_count;
constexpr int first_target = first_origin + cell_count;
constexpr int output_count = first_target + cell_count;
constexpr int gain_count = 2 * grid_size - 1;

// The network knows two full armies from opposite corners, with short hops.
inline bool describe(const Position& position, const Rules& rules) {
  const Army mover = position.mover();
  return position.seat_count() == 2 && position.men(mover).size() == full_army &&
         position.men(opposite(mover)).size() == full_army && !rules.long_hops;
}

inline int place_of(Army viewer, Cell cell) { return star.ordinal[star.view[viewer][cell]]; }

// The inputs that a search updates move by move.
inline int man_input(Army viewer, Army owner, Cell cell) {
  return (owner == viewer ? 0 : cell_count) + place_of(viewer, cell);
}

// The inputs that depend on the whole board, and are found afresh for each position.
struct SurveyInputs {
  std::array<std::uint16_t, 2 * (full_army + 3)> inputs;
  int size = 0;

  SurveyInputs(const Position& position, const Rules& rules) {
    for (const int half : {0, 1}) {
      const Army army = half == 0 ? position.mover() : opposite(position.mover());
      const Survey survey = survey_of(position, rules, army);
      for (int man = 0; man < full_army; ++man) {
        const int row = half * grid_size + progress_of(army, position.men(army)[man]) + 8;
        inputs[size] = first_leap + row * longest_leap + survey.leaps[man] - 1;
        size += survey.leaps[man] > 0 ? 1 : 0;
      }
      inputs[size++] = first_rear + half * grid_size + survey.rear + 8;
      inputs[size++] = first_second_rear + half * grid_size + survey.second_rear + 8;
      inputs[size++] = first_misfits + half * full_army + survey.misfits;
    }
  }

  const std::uint16_t* begin() const { return inputs.data(); }
  const std::uint16_t* end() const { return inputs.data() + size; }
};

inline int score_output(const Position& position) {
  const int travelled = position.progress(position.mover()) + position.progress(opposite(position.mover())) + 120;
  return std::clamp(travelled * phase_count / 240, 0, phase_count - 1);
}
inline int origin_output(Army mover, Move move) { return first_origin + place_of(mover, origin(move)); }
inline int target_output(Army mover, Move move) { return first_target + place_of(mover, target(move)); }
inline int gain_slot(Army mover, Move move) { return gain_of(mover, move) + grid_size - 1; }

}  // namespace yueqi::checkers::features

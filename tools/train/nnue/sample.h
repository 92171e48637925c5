#pragma once

#include <cstdint>

#include "engine/xiangqi/board/position.h"
#include "tools/train/datagen/shard.h"

namespace yueqi::training {

// A quiet position and what to learn from it. Scores and results are for the side to move.
struct Sample {
  static constexpr std::uint8_t no_result = 3;
  static constexpr float whole_point = UINT16_MAX;

  std::array<xiangqi::Square, 32> squares;  // by piece number less 16
  float target;                             // the expected result, from the score and the game's end
  std::int16_t score;
  std::uint8_t half_points;  // or no_result
  xiangqi::Side side_to_move;
  xiangqi::Move move{};           // the quiet one that was played; none if it says nothing about which is best
  std::uint16_t near_target = 0;  // the expected result by the next few scores, in parts of whole_point

  xiangqi::Position position() const {
    std::uint32_t present = 0;
    for (int slot = 0; slot < 32; ++slot) present |= std::uint32_t{squares[slot] != xiangqi::Square::none} << slot;
    xiangqi::Position position;
    for (; present != 0; present &= present - 1) {
      const int slot = std::countr_zero(present);
      position.put(static_cast<xiangqi::Piece>(16 + slot), squares[slot]);
    }
    if (side_to_move == xiangqi::Side::black) position.pass();
    return position;
  }
};

}  // namespace yueqi::training

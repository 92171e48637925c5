// Positions from two-army self-play, and the .yqcs files that hold them.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/checkers/rules/position.h"

namespace yueqi::checkers::training {

// Turned so that army 1 is to move against army 4.
struct Sample {
  std::array<Cell, 2 * full_army> men{};  // the mover's first
  Move best = Move::none;
  std::int16_t score = 0;
  bool leads_to_next = false;  // the best move was played, and the next sample is what came of it

  Sample() = default;
  Sample(const Position& position, Move best_move, int best_score);

  Position position() const;
  Sample mirrored() const;
  bool operator==(const Sample&) const = default;
};

std::string to_bytes(std::span<const Sample> samples);
// Throws Error for a damaged file.
std::vector<Sample> parse_samples(std::string_view bytes);

// Reads the files, and blends each score with what the rest of its game showed. With `lambda` 0 the search's score
// stands; with 1 only the end of the game counts. Throws Error naming the file, or if there are no samples at all.
std::vector<Sample> load_samples(std::span<const std::string> files, double lambda);

}  // namespace yueqi::checkers::training

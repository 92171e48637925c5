// What searches have found out about a move.
#pragma once

#include <cstdint>
#include <optional>

namespace yueqi::vault {

// Scores are centipawns for the side that makes the move, in the bands of the xiangqi search.
struct Finding {
  static constexpr std::int16_t unknown = INT16_MIN;
  static constexpr int mate = 31000;      // less the plies to it
  static constexpr int rule_win = 20000;  // by the repetition rule; all above it count plies
  static constexpr int decisive = 19000;

  // The moves of which the search found this one the best: itself, those without a score yet, or all.
  enum class Scope : std::uint8_t { alone, rest, all };

  std::int16_t score = unknown;  // of the move's own search
  std::int16_t eval = unknown;   // backed up from the positions below, or else the score
  Scope scope = Scope::alone;
  std::uint8_t engine = 0;  // counts Contents::engines from 1; 0 if it is not known
  std::uint64_t nodes = 0;  // of the move's own search
  std::uint64_t total = 0;  // with the move's share of those below

  static Finding of_search(int score, std::uint64_t nodes, Scope scope = Scope::alone, std::uint8_t engine = 0) {
    return {static_cast<std::int16_t>(score), static_cast<std::int16_t>(score), scope, engine, nodes, nodes};
  }

  bool has_score() const { return score != unknown; }
  bool has_eval() const { return eval != unknown; }
  std::optional<int> known_eval() const { return has_eval() ? std::optional<int>(eval) : std::nullopt; }
  // Whether no move without a score was better.
  bool bounds_the_rest() const { return scope != Scope::alone; }
  bool operator==(const Finding&) const = default;
};

}  // namespace yueqi::vault

#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/game_setup.h"
#include "engine/checkers/rules/fen.h"

namespace yueqi::checkers {

Rules checkers_rules(const RuleSettings& settings);

// A position with its rules and its past.
class Game {
 public:
  Game(const Fen& start, const Rules& rules);
  // An empty `fen` is the start position of `seats`. Throws Error for a bad FEN, or for a bad move with its number.
  Game(std::span<const Army> seats, const Rules& rules, std::string_view fen = "",
       std::span<const std::string> moves = {});

  const Position& position() const { return position_; }
  const Rules& rules() const { return rules_; }
  int plies() const { return plies_; }
  const Position& start() const { return start_; }
  std::span<const Move> moves() const { return moves_; }
  // Of every position so far; the last is the present one.
  std::span<const std::uint64_t> keys() const { return keys_; }

  // How often the position with this key has stood on the board.
  int occurrences(std::uint64_t key) const;
  // The same for the position that the move would make.
  int occurrences_after(Move move) const;
  // At most 0 once the move limit is reached, and very large without one.
  int plies_to_limit() const;

  // For a legal move.
  void make(Move move);

 private:
  Position position_;
  Position start_;
  Rules rules_;
  int plies_;
  std::vector<Move> moves_;
  std::vector<std::uint64_t> keys_;
};

}  // namespace yueqi::checkers

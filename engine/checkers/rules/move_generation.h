#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/checkers/rules/hop_map.h"
#include "engine/checkers/rules/position.h"
#include "engine/search/search_control.h"

namespace yueqi::checkers {

// Each man has at most 6 steps, and 36 other cells in its lattice.
constexpr int most_moves = full_army * (6 + 36);

class MoveList {
 public:
  // Leaves the array as it is: clearing it would cost as much as filling it.
  MoveList() {}  // NOLINT(modernize-use-equals-default)
  // The steps and chains of some men of one army.
  MoveList(const HopMap& map, std::span<const Cell> men);

  void push_back(Move move) { moves_[size_++] = move; }
  int size() const { return size_; }
  bool empty() const { return size_ == 0; }
  Move operator[](int place) const { return moves_[place]; }
  const Move* begin() const { return moves_.data(); }
  const Move* end() const { return moves_.data() + size_; }
  bool contains(Move move) const { return std::find(begin(), end(), move) != end(); }

 private:
  std::array<Move, most_moves + 1> moves_;
  int size_ = 0;
};

// What the army could play if it were its turn and the game went on. Never a pass.
inline MoveList moves_of(const Position& position, const Rules& rules, Army army) {
  return {HopMap(position.occupied(), rules, army), position.men(army)};
}

// Whether moves_of() the mover holds this move, which may be any 16 bits.
bool can_play(const Position& position, const Rules& rules, Move move);

// None once the goals have ended the game. A mover that is shut in or has retired has one, the pass.
MoveList legal_moves(const Position& position, const Rules& rules);

// The cells that a legal move touches, first and last included, by the fewest hops.
std::vector<Cell> path_of(const Position& position, const Rules& rules, Move move);

// The number of lines `depth` plies long. Repetitions and the move limit do not end a line.
std::uint64_t perft(Position position, const Rules& rules, int depth, const SearchControl& control);

}  // namespace yueqi::checkers

// The statistics of a Monte-Carlo tree search in which each army chooses for its own value.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/checkers/search/score.h"
#include "engine/checkers/search/stakes.h"

namespace yueqi::checkers {

struct Edge {
  Move move = Move::none;
  std::uint16_t prior = 0;  // its chance of being best, of `certain`
  std::uint32_t child = 0;  // 0: not expanded
  std::uint32_t visits = 0;
  float value = 0;  // the average for the army that moves

  static constexpr float certain = 65535;
};

// The policy's best moves of a position, best first.
struct Branching {
  static constexpr int most_edges = 16;

  std::array<Edge, most_edges> edges{};
  int size = 0;
  float value = 0;           // for the mover, without searching
  bool is_by_habit = false;  // the edges take turns, whatever comes of them
};

// One walk from the root, and what was found at its end.
struct Descent {
  std::array<Move, most_plies> moves;
  std::array<std::uint16_t, most_plies> slots;  // of each move among its edges
  int length = 0;
  int walked = 0;  // the moves that were in the tree; any after them are careless armies' only ones
  int nodes = 0;
  Prospects prospects;
  Branching leaf;  // empty if the game ends there

  std::span<const Move> path() const { return {moves.data(), static_cast<std::size_t>(length)}; }
};

class MultiplayerTree {
 public:
  // The tree sheds its least visited branches rather than outgrow `bytes`.
  MultiplayerTree(std::vector<Edge> root_edges, std::size_t bytes, const Parameters& parameters);

  std::span<const Edge> root_edges() const { return root_edges_; }
  // How much the edge deserves the next visit, where its position has had the square of `root_of_visits`.
  float urgency(const Edge& edge, float value, float root_of_visits) const {
    return value + exploration_ * static_cast<float>(edge.prior) * root_of_visits / static_cast<float>(edge.visits + 1);
  }

  // Walks through the root's edge to a leaf. The visits count at once, which steers the next walk elsewhere.
  void descend(int root_slot, Descent& descent);
  // Other descents may have come and gone since this one began.
  void back_up(const Descent& descent, const Position& root);
  // The most visited moves after the root's edge, and that edge's own.
  std::vector<Move> line(int root_slot) const;

 private:
  int choose(const Branching& node, std::uint32_t visits) const;
  void attach(Edge& edge, const Branching& node);
  void shed();

  std::vector<Edge> root_edges_;
  std::vector<Branching> nodes_;  // each after its parent; the first is unused
  std::size_t most_nodes_;
  float exploration_;
  float fpu_reduction_;
};

}  // namespace yueqi::checkers

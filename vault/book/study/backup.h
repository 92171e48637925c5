// Minimax over a vault: each move's eval and total from the positions below it.
#pragma once

#include "vault/book/study/graph.h"
#include "vault/book/study/perpetuals.h"

namespace yueqi::vault {

// A position that has been searched is worth its best move, and a move the position that it leads to. Where that took
// less than half the nodes of the move's own search, the deeper result stands. A cycle is a draw, unless the repetition
// rule makes one side leave it. The result does not depend on the order in which the graph grew.
class Backup {
 public:
  explicit Backup(Graph& graph) : graph_(graph) {}

  void run_all();
  // Takes time only for what lies below the root.
  void run_below(Graph::Node root);

  // Of the last run: the nodes that it met, and its steps, each of which is worth about a node of search.
  std::span<const Graph::Node> nodes() const { return finished_; }
  std::uint64_t work() const { return work_; }

 private:
  using Node = Graph::Node;
  using Edge = Graph::Edge;

  // Nodes that all lead to each other are a component, found by Tarjan's algorithm.
  struct State {
    std::uint32_t order = 0;  // of its visit, from 1
    std::uint32_t low = 0;    // once its component is finished, the order of that component's first node
    bool is_finished = false;
    std::int16_t value = 0;
    std::uint32_t entrances = 0;  // the edges into its component from outside, which share the total
    std::uint64_t total = 0;      // the nodes spent in its component and below it
  };

  void reset();
  void visit(Node root);
  void finish(std::span<Node> component);
  bool is_inside(Node node, Edge edge) const;
  std::uint64_t share_below(Edge edge) const;
  void add_up(std::span<const Node> component);
  bool is_followed(Node node, Edge edge) const;
  int value_of(Node node, Edge edge) const;
  void solve(std::span<const Node> component, const EdgeSet& forbidden, bool has_cycles);
  void store(Node node, const EdgeSet& forbidden);

  Graph& graph_;
  std::vector<State> states_;
  std::vector<Node> finished_;
  std::vector<Node> open_;
  std::vector<std::pair<Node, std::size_t>> path_;  // with the next edge to try
  std::uint32_t visits_ = 0;
  std::uint64_t work_ = 0;
};

// Does nothing to a vault without scores. Throws Error if a move is impossible.
void back_up(Contents& contents);

}  // namespace yueqi::vault

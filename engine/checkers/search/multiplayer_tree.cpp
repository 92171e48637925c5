#include "engine/checkers/search/multiplayer_tree.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace yueqi::checkers {

MultiplayerTree::MultiplayerTree(std::vector<Edge> root_edges, std::size_t bytes, const Parameters& parameters)
    : root_edges_(std::move(root_edges)),
      nodes_(1),
      most_nodes_(std::clamp<std::size_t>(bytes / sizeof(Branching), 2 * most_moves, INT32_MAX)),
      exploration_(static_cast<float>(parameters.exploration) / one_move / Edge::certain),
      fpu_reduction_(static_cast<float>(parameters.fpu_reduction) / one_move) {}

int MultiplayerTree::choose(const Branching& node, std::uint32_t visits) const {
  if (node.is_by_habit) return static_cast<int>((visits - 1) % node.size);
  const float root_of_visits = std::sqrt(static_cast<float>(visits));
  int best = 0;
  float highest = -1e9F;
  float total = node.value;
  float count = 1;
  for (int slot = 0; slot < node.size; ++slot) {
    const Edge& edge = node.edges[slot];
    const float urge = urgency(edge, edge.visits > 0 ? edge.value : total / count - fpu_reduction_, root_of_visits);
    if (urge > highest) best = slot;
    highest = std::max(highest, urge);
    // The edges are tried in their order, so no later one can beat the first that is new.
    if (edge.visits == 0) break;
    total += edge.value * static_cast<float>(edge.visits);
    count += static_cast<float>(edge.visits);
  }
  return best;
}

void MultiplayerTree::descend(int root_slot, Descent& descent) {
  descent.length = 0;
  int slot = root_slot;
  for (Edge* edge = &root_edges_[slot];;) {
    descent.slots[descent.length] = static_cast<std::uint16_t>(slot);
    descent.moves[descent.length++] = edge->move;
    const std::uint32_t visits = edge->visits++;
    descent.walked = descent.length;
    if (edge->child == 0 || descent.length == most_plies) return;
    Branching& node = nodes_[edge->child];
    slot = choose(node, visits);
    edge = &node.edges[slot];
    if (edge->visits == 0) edge->value = node.value - fpu_reduction_;
  }
}

void MultiplayerTree::back_up(const Descent& descent, const Position& root) {
  if (nodes_.size() + army_count > most_nodes_) shed();
  // The edges must stay where they are.
  if (nodes_.size() + army_count > nodes_.capacity())
    nodes_.reserve(std::min(4 * nodes_.size() + army_count, most_nodes_));
  Edge* edge = &root_edges_[descent.slots[0]];
  Army army = root.mover();
  for (int ply = 1;; ++ply, army = root.after(army)) {
    edge->value += (descent.prospects.values[army] - edge->value) / static_cast<float>(std::max(edge->visits, 1U));
    if (ply == descent.length) break;
    if (ply >= descent.walked) attach(*edge, {.edges = {{{descent.moves[ply]}}}, .size = 1, .is_by_habit = true});
    if (edge->child == 0) return;
    edge = &nodes_[edge->child].edges[descent.slots[ply]];
    edge->visits += ply >= descent.walked ? 1 : 0;
  }
  if (descent.leaf.size > 0) attach(*edge, descent.leaf);
}

void MultiplayerTree::attach(Edge& edge, const Branching& node) {
  if (edge.child != 0) return;
  edge.child = static_cast<std::uint32_t>(nodes_.size());
  nodes_.push_back(node);
}

// An edge keeps its visits and value when it loses its branch.
void MultiplayerTree::shed() {
  for (std::uint32_t fewest_visits = 3; nodes_.size() > most_nodes_ / 2; fewest_visits *= 2) {
    std::vector<Edge*> parents(nodes_.size());
    const auto adopt = [&](std::span<Edge> edges) {
      for (Edge& edge : edges) {
        if (edge.visits < fewest_visits) edge.child = 0;
        parents[edge.child] = &edge;
      }
    };
    adopt(root_edges_);
    std::uint32_t kept = 1;
    for (std::size_t node = 1; node < nodes_.size(); ++node) {
      if (parents[node] == nullptr) continue;
      parents[node]->child = kept;
      nodes_[kept] = nodes_[node];
      adopt(nodes_[kept++].edges);
    }
    nodes_.resize(kept);
  }
}

std::vector<Move> MultiplayerTree::line(int root_slot) const {
  std::vector<Move> moves = {root_edges_[root_slot].move};
  for (std::uint32_t node = root_edges_[root_slot].child; node != 0;) {
    const Edge& edge = *std::ranges::max_element(nodes_[node].edges, {}, &Edge::visits);
    if (edge.visits == 0) break;
    moves.push_back(edge.move);
    node = edge.child;
  }
  return moves;
}

}  // namespace yueqi::checkers

#include "vault/book/study/backup.h"

#include <algorithm>

namespace yueqi::vault {
namespace {

// A position's value as that of a move that leads there.
int one_ply_up(int value) { return -value + (value > Finding::rule_win) - (value < -Finding::rule_win); }

}  // namespace

void Backup::reset() {
  for (const Node node : finished_) states_[node] = {};
  states_.resize(graph_.node_count());
  finished_.clear();
  visits_ = 0;
  work_ = 0;
}

void Backup::run_all() {
  reset();
  for (Node node = 0; node < graph_.node_count(); ++node) {
    if (states_[node].order == 0 && !graph_.edges(node).empty()) visit(node);
  }
}

void Backup::run_below(Node root) {
  reset();
  visit(root);
}

void Backup::visit(Node root) {
  const auto enter = [&](Node node) {
    states_[node].order = states_[node].low = ++visits_;
    open_.push_back(node);
    path_.emplace_back(node, 0);
  };
  for (enter(root); !path_.empty();) {
    const auto [node, next] = path_.back();
    State& state = states_[node];
    if (next < graph_.edges(node).size()) {
      const Node child = graph_.child(graph_.edges(node)[next]);
      if (graph_.is_searched(child) && states_[child].order == 0) {
        enter(child);
        continue;
      }
      if (graph_.is_searched(child) && !states_[child].is_finished) state.low = std::min(state.low, states_[child].low);
      ++path_.back().second;
      continue;
    }
    path_.pop_back();
    if (state.low != state.order) continue;
    const auto first = std::find(open_.rbegin(), open_.rend(), node).base() - 1;
    finish({first, open_.end()});
    open_.erase(first, open_.end());
  }
}

void Backup::finish(std::span<Node> component) {
  const std::uint32_t name = states_[component[0]].order;
  for (const Node node : component) {
    states_[node].low = name;
    states_[node].is_finished = true;
    finished_.push_back(node);
  }
  std::ranges::sort(component, {}, [&](Node node) -> const Key& { return graph_.key(node); });
  add_up(component);
  // One node alone can lead to itself, with the colours exchanged.
  const Node first = component[0];
  const bool has_cycles = std::ranges::any_of(graph_.edges(first), [&](Edge edge) { return is_inside(first, edge); });
  EdgeSet forbidden;
  solve(component, forbidden, has_cycles);
  if (has_cycles) {
    forbidden = forbidden_edges(
        graph_, component, [&](Edge edge) { return is_inside(first, edge) && is_followed(first, edge); },
        [&](Node node, Edge edge) { return value_of(node, edge); }, work_);
    if (!forbidden.empty()) solve(component, forbidden, true);
  }
  for (const Node node : component) store(node, forbidden);
}

bool Backup::is_inside(Node node, Edge edge) const {
  return graph_.is_searched(graph_.child(edge)) && states_[graph_.child(edge)].low == states_[node].low;
}

// Of an edge that leaves its component.
std::uint64_t Backup::share_below(Edge edge) const {
  const Node child = graph_.child(edge);
  return graph_.is_searched(child) ? states_[child].total / states_[child].entrances : 0;
}

void Backup::add_up(std::span<const Node> component) {
  std::uint64_t total = 0;
  std::uint32_t entrances = 0;
  for (const Node node : component) {
    entrances += graph_.parent_count(node);
    for (const Edge edge : graph_.edges(node)) {
      entrances -= is_inside(node, edge);
      total += graph_.entry(edge).finding.nodes + (is_inside(node, edge) ? 0 : share_below(edge));
    }
  }
  for (const Node node : component) {
    states_[node].total = total;
    states_[node].entrances = entrances;
  }
}

bool Backup::is_followed(Node node, Edge edge) const {
  if (!graph_.is_searched(graph_.child(edge))) return false;
  const State& child = states_[graph_.child(edge)];
  return child.total >= graph_.entry(edge).finding.nodes / 2 ||
         (!is_inside(node, edge) && std::abs(child.value) > Finding::rule_win);
}

// Finding::unknown if it has none.
int Backup::value_of(Node node, Edge edge) const {
  const Finding& finding = graph_.entry(edge).finding;
  const bool follows = is_followed(node, edge);
  const State& child = states_[graph_.child(edge)];
  int value = follows ? one_ply_up(child.value) : finding.has_score() ? finding.score : finding.eval;
  if (value > Finding::rule_win) return value;
  // A far deeper search of all the moves has found this one no better than its own choice.
  const std::uint64_t effort = finding.nodes + (follows ? child.total : 0);
  for (const Edge rival : graph_.edges(node)) {
    const Finding& deeper = graph_.entry(rival).finding;
    if (deeper.scope == Finding::Scope::all && effort < deeper.nodes / 2)
      value = std::min(value, std::max(deeper.score - 1, -Finding::mate));
  }
  return value;
}

// Values start as draws and can only move away from that, each for a reason outside the cycles. So no cycle holds up a
// score of its own.
void Backup::solve(std::span<const Node> component, const EdgeSet& forbidden, bool has_cycles) {
  for (const Node node : component) states_[node].value = 0;
  for (bool again = true; again;) {
    again = false;
    for (const Node node : component) {
      int best = -Finding::mate;
      for (const Edge edge : graph_.edges(node))
        best = std::max(best, forbidden.contains(edge) ? -Finding::rule_win : value_of(node, edge));
      again |= has_cycles && best != states_[node].value;
      states_[node].value = static_cast<std::int16_t>(best);
    }
    work_ += component.size();
  }
}

void Backup::store(Node node, const EdgeSet& forbidden) {
  const auto edges = graph_.edges(node);
  const std::uint64_t inside = std::ranges::count_if(edges, [&](Edge edge) { return is_inside(node, edge); });
  std::uint64_t for_inside = states_[node].total;
  const auto own_total = [&](Edge edge) {
    return graph_.entry(edge).finding.nodes + (is_inside(node, edge) ? 0 : share_below(edge));
  };
  for (const Edge edge : edges) for_inside -= own_total(edge);
  for (const Edge edge : edges) {
    if (!graph_.entry(edge).finding.has_score() && !is_followed(node, edge)) continue;
    int value = value_of(node, edge);
    // Such a move only puts off the way out.
    if (forbidden.contains(edge)) value = std::min(value, std::max(states_[node].value - 1, -Finding::rule_win));
    graph_.set_eval(edge, value, own_total(edge) + (is_inside(node, edge) ? for_inside / inside : 0));
  }
}

void back_up(Contents& contents) {
  if (std::ranges::none_of(contents.entries, [](const Entry& entry) { return entry.finding.has_score(); })) return;
  Graph graph(std::move(contents));
  Backup(graph).run_all();
  contents = std::move(graph).release();
}

}  // namespace yueqi::vault

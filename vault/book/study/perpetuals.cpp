#include "vault/book/study/perpetuals.h"

#include <algorithm>
#include <unordered_map>

#include "engine/xiangqi/rules/labels.h"

namespace yueqi::vault {
namespace {

using Edge = Graph::Edge;
using Node = Graph::Node;

// A cycle that takes more steps to find counts as a draw.
constexpr std::size_t most_steps = 256;

class Perpetuals {
 public:
  Perpetuals(const Graph& graph, const std::function<bool(Edge)>& inside, std::uint64_t& work)
      : graph_(graph), inside_(inside), work_(work) {}

  struct Step {
    Node from;
    Edge edge;
  };

  // The offender's steps of the shortest cycle that starts so, if it loses by it.
  std::vector<Step> offence(Step first, const EdgeSet& forbidden) {
    if (!inside_(first.edge) || forbidden.contains(first.edge) || !is_forcing(first.edge)) return {};
    const std::vector<Step> cycle = shortest_cycle(first, forbidden);
    std::vector<Step> own;
    if (cycle.empty() || !first_mover_loses(cycle)) return own;
    for (std::size_t at = 0; at < cycle.size(); at += 2) own.push_back(cycle[at]);
    return own;
  }

 private:
  // Whether any rule might count it against the mover.
  bool is_forcing(Edge edge) {
    const auto [known, is_new] = forcing_.try_emplace(edge);
    if (!is_new) return known->second;
    work_ += 4;
    xiangqi::Game game(xiangqi::Fen{position_of(graph_.entry(edge).key)});
    game.make(graph_.entry(edge).move);
    const xiangqi::Labeller move(game);
    return known->second = move.checks() ||
                           move.chased(game.position().pieces(Side::black), xiangqi::Novelty::by_attacker) != 0 ||
                           (graph_.rule() == RepetitionRule::chinese &&
                            move.label(xiangqi::Scrutiny::full).label != xiangqi::Label::idle);
  }

  // Of those in which the first mover's every move is forcing.
  std::vector<Step> shortest_cycle(Step first, const EdgeSet& forbidden) {
    struct Reached {
      Step step;
      std::size_t before;
      bool is_own;
    };
    std::vector<Reached> reached{{first, 0, true}};
    for (std::size_t at = 0; at < reached.size() && reached.size() < most_steps; ++at, ++work_) {
      const Node node = graph_.child(reached[at].step.edge);
      const bool is_own = !reached[at].is_own;
      if (is_own && node == first.from) {
        std::vector<Step> cycle;
        for (std::size_t back = at; back != 0; back = reached[back].before) cycle.push_back(reached[back].step);
        cycle.push_back(first);
        std::ranges::reverse(cycle);
        return cycle;
      }
      const auto left_from_here = [&](const Reached& one) { return one.step.from == node && one.is_own == is_own; };
      if (std::ranges::any_of(reached, left_from_here)) continue;
      for (const Edge edge : graph_.edges(node)) {
        if (inside_(edge) && !forbidden.contains(edge) && (!is_own || is_forcing(edge)))
          reached.push_back({{node, edge}, at, is_own});
      }
    }
    return {};
  }

  // A lap may end in the mirror image of where it began, so a position need not recur in the first.
  bool first_mover_loses(std::span<const Step> cycle) {
    xiangqi::Game game(xiangqi::Fen{position_of(graph_.key(cycle[0].from))});
    for (std::size_t ply = 0; ply < 3 * cycle.size(); ++ply, work_ += 4) {
      game.make(Orientation(game.position()).from_stored(graph_.entry(cycle[ply % cycle.size()].edge).move));
      if (const int window = game.plies_since_occurrence(); window != 0)
        return judge_repetition(game, window, graph_.rule()).loser == Side::red;
    }
    return false;
  }

  const Graph& graph_;
  const std::function<bool(Edge)>& inside_;
  std::uint64_t& work_;
  std::unordered_map<Edge, bool> forcing_;
};

}  // namespace

EdgeSet forbidden_edges(const Graph& graph, std::span<const Node> nodes, const std::function<bool(Edge)>& inside,
                        const std::function<int(Node, Edge)>& value, std::uint64_t& work) {
  using Step = Perpetuals::Step;
  Perpetuals perpetuals(graph, inside, work);
  EdgeSet forbidden;
  EdgeSet offending;
  std::vector<Step> starts;
  for (const Node node : nodes) {
    for (const Edge edge : graph.edges(node)) {
      if (perpetuals.offence({node, edge}, forbidden).empty()) continue;
      offending.insert(edge);
      starts.push_back({node, edge});
    }
  }
  const auto way_out = [&](const Step& step) {
    int best = Finding::unknown;
    for (const Edge edge : graph.edges(step.from)) {
      if (edge != step.edge && !offending.contains(edge)) best = std::max(best, value(step.from, edge));
    }
    return best;
  };
  for (const Step& start : starts) {
    for (std::vector<Step> own; !(own = perpetuals.offence(start, forbidden)).empty();)
      forbidden.insert(std::ranges::max_element(own, {}, way_out)->edge);
  }
  return forbidden;
}

}  // namespace yueqi::vault

// The cycles of a vault that the repetition rule forbids.
#pragma once

#include <functional>
#include <unordered_set>

#include "vault/book/study/graph.h"

namespace yueqi::vault {

using EdgeSet = std::unordered_set<Graph::Edge>;

// An edge of each such cycle, which the offender may not take. Up to there it may follow the cycle, so that edge is in
// the position where it has the best way out.
//
// `nodes` all lead to each other by the edges that are `inside`. `value` is an edge's, with all cycles taken for draws.
// Adds the steps that it took to `work`.
EdgeSet forbidden_edges(const Graph& graph, std::span<const Graph::Node> nodes,
                        const std::function<bool(Graph::Edge)>& inside,
                        const std::function<int(Graph::Node, Graph::Edge)>& value, std::uint64_t& work);

}  // namespace yueqi::vault

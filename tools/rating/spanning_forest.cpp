#include "tools/rating/spanning_forest.h"

#include <queue>
#include <tuple>

namespace yueqi::match {

SpanningForest::SpanningForest(int nodes, const std::vector<Edge>& edges) : nodes_(nodes) {
  grow(edges);
  std::vector<double> slack(nodes);  // the diagonal without the forest's own edges
  for (const Edge& edge : edges) {
    if (nodes_[edge.one].parent == edge.other) {
      nodes_[edge.one].coupling += edge.weight;
    } else if (nodes_[edge.other].parent == edge.one) {
      nodes_[edge.other].coupling += edge.weight;
    } else {
      slack[edge.one] += edge.weight;
      slack[edge.other] += edge.weight;
    }
  }
  for (auto at = order_.rbegin(); at != order_.rend(); ++at) {
    Node& node = nodes_[*at];
    const double pivot = slack[*at] + node.coupling;
    node.inverse = pivot > 0 ? 1 / pivot : 0;
    slack[node.parent] += node.coupling * slack[*at] * node.inverse;
  }
}

// Prim's algorithm.
void SpanningForest::grow(const std::vector<Edge>& edges) {
  std::vector<std::vector<const Edge*>> touching(nodes_.size());
  for (const Edge& edge : edges) {
    touching[edge.one].push_back(&edge);
    touching[edge.other].push_back(&edge);
  }
  std::vector<bool> is_joined(nodes_.size());
  std::vector<double> best(nodes_.size());
  std::priority_queue<std::tuple<double, int, int>> offers;  // a weight, a node and its parent
  for (int root = 0; root < std::ssize(nodes_); ++root) {
    for (offers.emplace(0, root, root); !offers.empty();) {
      const auto [weight, node, parent] = offers.top();
      offers.pop();
      if (is_joined[node]) continue;
      is_joined[node] = true;
      nodes_[node].parent = parent;
      order_.push_back(node);
      for (const Edge* edge : touching[node]) {
        const int next = edge->one + edge->other - node;
        if (!is_joined[next] && edge->weight > best[next]) offers.emplace(best[next] = edge->weight, next, node);
      }
    }
  }
}

void SpanningForest::solve(std::vector<double>& values) const {
  for (auto at = order_.rbegin(); at != order_.rend(); ++at) {
    const Node& node = nodes_[*at];
    values[node.parent] += node.coupling * node.inverse * values[*at];
  }
  for (const int at : order_) {
    const Node& node = nodes_[at];
    values[at] = (values[at] + node.coupling * values[node.parent]) * node.inverse;
  }
}

}  // namespace yueqi::match

// A near inverse of a rating list's information matrix, to speed up conjugate gradients. It keeps the diagonal and the
// heaviest links that close no cycle, which it can solve exactly. So chains of players cost no iterations.
#pragma once

#include <vector>

namespace yueqi::match {

class SpanningForest {
 public:
  struct Edge {
    int one;
    int other;
    double weight;
  };

  SpanningForest() = default;
  SpanningForest(int nodes, const std::vector<Edge>& edges);

  // Changes the first `nodes` values. Those of connected nodes must add up to 0.
  void solve(std::vector<double>& values) const;

 private:
  struct Node {
    int parent = 0;       // itself for a root
    double coupling = 0;  // with the parent
    double inverse = 0;   // of its pivot; 0 for the root of a group that is only a tree
  };

  void grow(const std::vector<Edge>& edges);

  std::vector<Node> nodes_;
  std::vector<int> order_;  // parents first
};

}  // namespace yueqi::match

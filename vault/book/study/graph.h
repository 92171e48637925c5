// A vault in memory as positions that its moves link, through transpositions and all four symmetries.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "vault/book/contents.h"

namespace yueqi::vault {

// Every position that a move leads to is a node, so a transposition is linked before the position has any move.
class Graph {
 public:
  using Node = std::uint32_t;
  using Edge = std::uint32_t;

  // Throws Error if a move is impossible.
  explicit Graph(Contents contents);

  // Makes the node if there is none.
  Node node_of(const Key& key);
  // Adds the entry, or merges it into the one of that move as Builder does.
  void add(const Entry& entry);

  std::size_t node_count() const { return nodes_.size(); }
  const Key& key(Node node) const { return nodes_[node].key; }
  // In order of move.
  std::span<const Edge> edges(Node node) const { return nodes_[node].edges; }
  std::uint32_t parent_count(Node node) const { return nodes_[node].parents; }
  // Whether a search has looked at all its moves.
  bool is_searched(Node node) const { return nodes_[node].is_searched; }
  Node child(Edge edge) const { return children_[edge]; }
  const Entry& entry(Edge edge) const { return contents_.entries[edge]; }
  void set_eval(Edge edge, int eval, std::uint64_t total);

  RepetitionRule rule() const { return contents_.rule; }
  std::uint8_t engine_number(std::string_view name) { return contents_.engine_number(name); }
  // Puts the entries in order again, after which edges have other numbers.
  const Contents& sorted_contents();
  Contents release() &&;

 private:
  struct Vertex {
    Key key;
    std::uint32_t parents = 0;
    bool is_searched = false;
    std::vector<Edge> edges;
  };

  Node& slot_of(const Key& key);
  Node link(const Position& position, Move move);
  void update_searched(Node node);

  Contents contents_;
  std::size_t sorted_ = 0;  // so many entries at the front are in order
  std::vector<Node> children_;
  std::vector<Vertex> nodes_;
  std::vector<Node> table_;  // open addressing, at most half full
};

}  // namespace yueqi::vault

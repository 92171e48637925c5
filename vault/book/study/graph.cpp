#include "vault/book/study/graph.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "engine/base/error.h"
#include "engine/xiangqi/board/attacks.h"
#include "vault/book/build/builder.h"

namespace yueqi::vault {
namespace {

constexpr Graph::Node empty_slot = UINT32_MAX;

}  // namespace

Graph::Graph(Contents contents)
    : contents_(std::move(contents)),
      sorted_(contents_.entries.size()),
      table_(std::bit_ceil(3 * sorted_ + 16), empty_slot) {
  nodes_.reserve(sorted_ + sorted_ / 8);
  for (Edge edge = 0; edge < sorted_;) {
    const Node node = node_of(entry(edge).key);
    const Position position = position_of(key(node));
    for (; edge < sorted_ && entry(edge).key == key(node); ++edge) {
      children_.push_back(link(position, entry(edge).move));
      nodes_[node].edges.push_back(edge);
    }
    update_searched(node);
  }
}

Graph::Node& Graph::slot_of(const Key& key) {
  std::size_t at = std::hash<std::string_view>()({reinterpret_cast<const char*>(key.bytes.data()), key.bytes.size()});
  for (;; ++at) {
    Node& slot = table_[at & (table_.size() - 1)];
    if (slot == empty_slot || nodes_[slot].key == key) return slot;
  }
}

Graph::Node Graph::node_of(const Key& key) {
  if (2 * nodes_.size() >= table_.size()) {
    table_.assign(2 * table_.size(), empty_slot);
    for (Node node = 0; node < nodes_.size(); ++node) slot_of(nodes_[node].key) = node;
  }
  Node& slot = slot_of(key);
  if (slot == empty_slot) {
    slot = static_cast<Node>(nodes_.size());
    nodes_.push_back({key});
  }
  return slot;
}

Graph::Node Graph::link(const Position& position, Move move) {
  if (!on_board(move.from()) || !on_board(move.to()) || !is_legal(position, move)) fail("a move is illegal");
  Position after = position;
  after.make(move);
  const Node child = node_of(Orientation(after).key());
  ++nodes_[child].parents;
  return child;
}

void Graph::update_searched(Node node) {
  nodes_[node].is_searched =
      std::ranges::any_of(edges(node), [&](Edge edge) { return entry(edge).finding.bounds_the_rest(); });
}

void Graph::add(const Entry& entry) {
  const Node node = node_of(entry.key);
  const auto code_of = [&](Edge edge) { return contents_.entries[edge].move.code(); };
  const auto place = std::ranges::lower_bound(edges(node), entry.move.code(), {}, code_of) - edges(node).begin();
  if (place < std::ssize(edges(node)) && code_of(edges(node)[place]) == entry.move.code()) {
    absorb(contents_.entries[edges(node)[place]], entry);
  } else {
    children_.push_back(link(position_of(entry.key), entry.move));
    nodes_[node].edges.insert(nodes_[node].edges.begin() + place, static_cast<Edge>(contents_.entries.size()));
    contents_.entries.push_back(entry);
  }
  update_searched(node);
}

void Graph::set_eval(Edge edge, int eval, std::uint64_t total) {
  contents_.entries[edge].finding.eval = static_cast<std::int16_t>(eval);
  contents_.entries[edge].finding.total = total;
}

const Contents& Graph::sorted_contents() {
  std::vector<Entry>& entries = contents_.entries;
  if (sorted_ == entries.size()) return contents_;
  std::vector<Edge> order(entries.size());
  std::iota(order.begin(), order.end(), 0);
  const auto in_order = [&](Edge a, Edge b) { return comes_before(entries[a], entries[b]); };
  const auto fresh = order.begin() + static_cast<std::ptrdiff_t>(sorted_);
  std::sort(fresh, order.end(), in_order);
  std::inplace_merge(order.begin(), fresh, order.end(), in_order);

  // An old entry only moves back, so going from the end needs no second copy of them all.
  const std::vector<Entry> added(entries.begin() + static_cast<std::ptrdiff_t>(sorted_), entries.end());
  std::vector<Edge> numbers(order.size());
  std::vector<Node> children(order.size());
  for (auto edge = static_cast<Edge>(order.size()); edge-- > 0;) {
    const Edge old = order[edge];
    entries[edge] = old < sorted_ ? entries[old] : added[old - sorted_];
    children[edge] = children_[old];
    numbers[old] = edge;
  }
  for (Vertex& vertex : nodes_) {
    for (Edge& edge : vertex.edges) edge = numbers[edge];
  }
  children_ = std::move(children);
  sorted_ = entries.size();
  return contents_;
}

Contents Graph::release() && {
  sorted_contents();
  return std::move(contents_);
}

}  // namespace yueqi::vault

// Depth-first proof-number search.
//
// With a bound on the plies, repetitions are searched like any other move, so every result is exact. Without one, a
// repetition refutes the line, which holds only if the repeated state is itself no mate. Such results are `assumed`:
// they can hide a mate but never make one, and audit_refutation() checks them before anyone is told.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/xiangqi/mate/mate_path.h"
#include "engine/xiangqi/mate/mate_table.h"

namespace yueqi::xiangqi {

struct MateValue {
  static constexpr std::uint32_t infinite = 1U << 30;

  std::uint32_t proof = 1;  // an estimate of the leaves still to prove
  std::uint32_t disproof = 1;
  std::uint8_t plies = 0;  // once proven, there is a mate within this many; once refuted, there is none
  bool assumed = false;

  static MateValue mate_in(int plies) { return {0, infinite, static_cast<std::uint8_t>(plies)}; }
  static MateValue safe_for(int plies) { return {infinite, 0, static_cast<std::uint8_t>(plies)}; }
  static MateValue assumed_safe() { return {infinite, 0, any_plies, true}; }

  bool proven() const { return proof == 0; }
  bool refuted() const { return disproof == 0; }
  bool settled() const { return proven() || refuted(); }
};

struct MateChild {
  Move move;
  MateValue value;
};

class MateSearch {
 public:
  static constexpr int max_ply = 2 * longest_mate;

  // The bound one ply further on.
  static int after(int plies) { return plies == any_plies ? plies : plies - 1; }

  MateSearch(const Game& root, const MateProblem& problem, const SearchControl& control, std::size_t table_bytes);

  MatePath& path() { return path_; }
  MateTable& table() { return table_; }
  std::uint64_t nodes() const { return nodes_; }

  // Searches give up after this many further nodes; the table keeps their progress.
  void allow_nodes(std::uint64_t count) { pause_at_ = count > UINT64_MAX - nodes_ ? UINT64_MAX : nodes_ + count; }
  // Whether a limit of the whole problem has been reached.
  bool exhausted() const { return exhausted_; }
  // Counts a node, and tells whether to give up.
  bool spend_node();
  void forget_assumptions() { round_ = round_ % UINT16_MAX + 1; }

  // Is there a mate within `plies` from the end of the path? Unsettled only if the search gave up.
  MateValue solve(int plies);
  // The moves from the end of the path, with what is known about each. Valid until the next call at this ply.
  std::span<MateChild> expand(int plies);
  // Stores a result for the end of the path.
  void remember(const MateValue& value, std::uint64_t work = 0);

 private:
  MateValue search(int plies, std::uint32_t proof_limit, std::uint32_t disproof_limit);
  MateValue combine(std::span<const MateChild> children) const;
  std::optional<MateValue> recall(int plies) const;
  MateValue judge_attack(int plies) const;
  MateValue judge_defence(int plies) const;

  const MateProblem& problem_;
  const SearchControl& control_;
  MatePath path_;
  MateTable table_;
  std::vector<std::array<MateChild, max_moves>> children_;
  std::uint64_t nodes_ = 0;
  std::uint64_t pause_at_ = UINT64_MAX;
  std::uint16_t round_ = 1;
  bool exhausted_ = false;
};

}  // namespace yueqi::xiangqi

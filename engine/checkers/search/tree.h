#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "engine/checkers/search/move_order.h"
#include "engine/checkers/search/score.h"
#include "engine/checkers/search/task.h"

namespace yueqi::checkers {

// One thread's walk through the game tree: its path, lines, hash entries and limits.
class Tree {
 public:
  explicit Tree(Task& task);
  Tree(const Tree&) = delete;
  Tree& operator=(const Tree&) = delete;
  virtual ~Tree() = default;

  // The root mover's score after `move`, with `depth` counting that move. Meaningless if aborted().
  int search_root_move(Move move, int depth, int alpha, int beta);

  // Until this is called, no limit cuts the search off.
  void allow_abort() { may_abort_ = true; }
  bool aborted() const { return aborted_; }
  // What follows the last root move, if its score fell inside the window.
  std::span<const Move> continuation() const { return {lines_[1].data(), static_cast<std::size_t>(line_lengths_[1])}; }
  int selective_depth() const { return selective_depth_; }

  // The plies by which to shorten the search of the move at this place in the order, counted from 1.
  int reduction(int depth, int place, int policy_gap) const;

 protected:
  // The root mover's score, one ply below the root.
  virtual int search_below_root(int depth, int alpha, int beta) = 0;

  void make(Move move);
  void unmake();
  std::span<const Move> path() const { return {path_.data(), static_cast<std::size_t>(ply_)}; }
  // The move that led to the position so many plies back; a pass before the root.
  Move recent_move(int plies_back) const { return ply_ > plies_back ? path_[ply_ - 1 - plies_back] : Move::pass; }

  // The army's score if the game ends here. A position seen before counts as a draw.
  std::optional<int> final_score(Army army) const;
  // Follows `move` with the line found below it.
  void extend_line(Move move);
  // How many moves are worth trying with this much depth left.
  int move_quota(int depth) const;

  HashEntry find_entry() const;
  void store_entry(Move move, int score, int depth, int alpha, int beta);

  Task& task_;
  const Parameters& parameters_;
  const Rules rules_;
  Position position_;
  int ply_ = 0;
  std::uint64_t salt_ = 0;  // keeps hash entries apart that would mean different things

 private:
  static constexpr std::size_t filter_size = 4096;

  std::uint64_t table_key() const;
  bool is_repetition() const;
  void count_node();
  void publish_nodes();

  int plies_to_limit_;
  std::vector<std::uint64_t> keys_;                 // of the positions before this one, the game's included
  std::array<std::uint8_t, filter_size> filter_{};  // how many of them end in these bits
  std::array<Move, most_plies> path_{};
  std::array<std::array<Move, most_plies>, most_plies + 1> lines_;
  std::array<int, most_plies + 1> line_lengths_{};
  std::uint64_t uncounted_nodes_ = 0;
  int selective_depth_ = 0;
  bool may_abort_ = false;
  bool aborted_ = false;
};

}  // namespace yueqi::checkers

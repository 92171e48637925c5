#pragma once

#include <array>
#include <cstdint>

#include "engine/xiangqi/board/move_generation.h"
#include "engine/xiangqi/search/evaluator.h"
#include "engine/xiangqi/search/history.h"
#include "engine/xiangqi/search/parameters.h"

namespace yueqi::xiangqi {

// Hands out a node's pseudo-legal moves, the most promising first, generating each group only when it is reached:
// the hash move, winning captures, the killer, quiet moves by policy and history, and losing captures.
class MovePicker {
 public:
  // Only `all` needs the context's danger assessed.
  enum class Mode : std::uint8_t { all, captures, evasions };

  MovePicker(const Position& position, const Parameters& parameters, History& history, Evaluator& evaluator,
             QuietContext context, Mode mode, Move hash_move, Move killer = Move{}, bool asks_policy = false)
      : position_(position),
        parameters_(parameters),
        history_(history),
        evaluator_(evaluator),
        context_(context),
        asks_policy_(asks_policy),
        hash_move_(hash_move),
        killer_(killer),
        mode_(mode) {}

  // Move{} at the end.
  Move next();
  void skip_quiets() { skip_quiets_ = true; }
  // Of the last move, if it came with the quiet ones and the policy was asked; else 0.
  int policy() const { return policy_; }

 private:
  enum class Stage : std::uint8_t { hash_move, generate, captures, generate_quiets, quiets, losing, rest };

  // The score above the move's code, so that comparing entries compares scores.
  using Entry = std::int32_t;

  void generate_captures();
  void generate_evasions();
  int capture_score(Move move);
  void generate_quiets();
  [[gnu::always_inline]] inline void score_quiets(std::span<const Move> moves);
  Move take_best();
  Move next_quiet();

  const Position& position_;
  const Parameters& parameters_;
  History& history_;
  Evaluator& evaluator_;
  QuietContext context_;
  bool asks_policy_;
  Move hash_move_;
  Move killer_;
  Mode mode_;
  Stage stage_ = Stage::hash_move;
  bool skip_quiets_ = false;
  int policy_ = 0;
  int next_ = 0;
  int end_ = 0;
  int losing_end_ = 0;  // losing captures are put back at the front
  std::array<Entry, max_moves + 1> entries_;

  // The quiet moves stay where they are, and are filled up to a multiple of `block` with copies of the first.
  static constexpr int block = 8;
  int quiet_blocks_ = 0;
  int quiets_left_ = 0;
  Entry last_quiet_ = INT32_MIN;
  std::array<Entry, max_moves + block> quiets_;
  std::array<int, max_moves + block> policies_;
};

}  // namespace yueqi::xiangqi

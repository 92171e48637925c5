#pragma once

#include <array>
#include <cstdint>

#include "engine/xiangqi/board/move_generation.h"
#include "engine/xiangqi/search/evaluator.h"
#include "engine/xiangqi/search/history.h"
#include "engine/xiangqi/search/parameters.h"

namespace yueqi::xiangqi {

// Hands out a node's pseudo-legal moves, the most promising first, generating each group only when it is reached:
// the hash move, winning captures, the killer, quiet moves by rating and history, and losing captures.
class MovePicker {
 public:
  // Only `all` needs the context's danger assessed.
  enum class Mode : std::uint8_t { all, captures, evasions };

  MovePicker(const Position& position, const Parameters& parameters, History& history, QuietContext context, Mode mode,
             Move hash_move, Move killer = Move{}, Evaluator* rater = nullptr)
      : position_(position),
        parameters_(parameters),
        history_(history),
        context_(context),
        rater_(rater),
        hash_move_(hash_move),
        killer_(killer),
        mode_(mode) {}

  // Move{} at the end.
  Move next();
  void skip_quiets() { skip_quiets_ = true; }
  // Of the last move, if it came with the quiet ones and there is a rater; else 0.
  int rating() const { return rating_; }

 private:
  enum class Stage : std::uint8_t { hash_move, generate, captures, generate_quiets, quiets, losing, rest };

  // The score above the move's code, so that comparing entries compares scores.
  using Entry = std::int32_t;

  void generate_captures();
  void generate_evasions();
  int capture_score(Move move);
  void generate_quiets();
  int find_best() const;
  Move take(int at);

  const Position& position_;
  const Parameters& parameters_;
  History& history_;
  QuietContext context_;
  Evaluator* rater_;
  Move hash_move_;
  Move killer_;
  Mode mode_;
  Stage stage_ = Stage::hash_move;
  bool skip_quiets_ = false;
  int rating_ = 0;
  int next_ = 0;
  int end_ = 0;
  int losing_end_ = 0;  // losing captures are put back at the front
  std::array<Entry, max_moves + 1> entries_;
  std::array<std::int16_t, max_moves + 1> ratings_;  // of the quiet entries
};

}  // namespace yueqi::xiangqi

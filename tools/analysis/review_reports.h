// A review as text, as PGN and as a web page. `moves` may stop short of the record's end.
#pragma once

#include <span>
#include <string>

#include "tools/analysis/review.h"
#include "tools/console/style.h"

namespace yueqi::review {

struct ReviewedGame {
  const vault::Record& record;
  std::span<const MoveReview> moves;
  vault::Notation notation = vault::Notation::iccs;
};

struct SideSummary {
  int moves = 0;
  int best_moves = 0;
  std::array<int, 4> marks{};  // by Mark
  double loss = 0;

  // In percent of a point.
  double mean_loss() const { return moves == 0 ? 0 : 100 * loss / moves; }
};
SideSummary summarise(std::span<const MoveReview> moves, xiangqi::Side side);

// The player's name, or else the side's.
std::string player_name(const vault::Record& record, xiangqi::Side side);

// Takes out of a move's notes the score and the verdict that an earlier review put there.
void remove_earlier_review(vault::Record::Notes& notes);

std::string summary_text(const ReviewedGame& game, terminal::Style style);
// The record, with all it had, and with scores, marks and the better lines as variations.
std::string annotated_pgn(const ReviewedGame& game);
// Needs no other file and no network.
std::string review_page(const ReviewedGame& game);

}  // namespace yueqi::review

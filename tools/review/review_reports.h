// A review as text, as JSON, as PGN and as a web page.
#pragma once

#include <span>
#include <string>

#include "tools/review/roster.h"

namespace yueqi::review {

struct ReviewedGame {
  const Subject& input;
  std::span<const MoveReview> moves;  // may stop short of the game's end
  vault::Notation notation = vault::Notation::iccs;

  // A line from the position before that move, in the notation.
  std::vector<std::string> written(const MoveReview& review, std::span<const std::string> line) const;
  // The answer to a marked move, likewise.
  std::vector<std::string> written_reply(const MoveReview& review) const;
  // For Red in xiangqi, and for the mover in checkers.
  Score shown_score(const MoveReview& review, const Outlook& outlook) const;
  // That score in xiangqi, and the mover's chance to win in checkers.
  std::string figure(const MoveReview& review, const Outlook& outlook) const;
};

std::string summary_text(const ReviewedGame& game, terminal::Style style);
// One line each.
std::string review_json(const ReviewedGame& game);
std::string player_json(const PlayerSummary& player);
// The record, with all it had, and with scores, marks and the better lines as variations.
std::string annotated_pgn(const ReviewedGame& game);

// A page needs no other file and no network. `games` is what page_data() gave for each.
std::string page_data(const ReviewedGame& game);
std::string review_page(std::span<const std::string> games, const Roster& roster, vault::Notation notation);
// Whether the file that starts so is such a page.
bool is_review_page(std::string_view head);

}  // namespace yueqi::review

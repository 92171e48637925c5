// A review as text, as JSON, as PGN and as a web page. `moves` may stop short of the record's end.
#pragma once

#include <map>
#include <span>
#include <string>

#include "tools/analysis/review.h"
#include "tools/console/text_table.h"

namespace yueqi::review {

struct ReviewedGame {
  const vault::Record& record;
  std::span<const MoveReview> moves;
  vault::Notation notation = vault::Notation::iccs;
  std::string_view file;
  int number = 1;  // in the file
};

struct SideSummary {
  int moves = 0;
  int best_moves = 0;
  std::array<int, 4> marks{};  // by Mark
  double loss = 0;

  // Counts that side's moves.
  void add(std::span<const MoveReview> reviews, xiangqi::Side side);
  // In percent of a point.
  double mean_loss() const { return moves == 0 ? 0 : 100 * loss / moves; }
};
SideSummary summarise(std::span<const MoveReview> moves, xiangqi::Side side);

struct PlayerSummary {
  std::string name;
  int games = 0;
  int wins = 0;
  int draws = 0;
  int losses = 0;
  SideSummary play;
};

// The players of many games, told apart by name, whatever its spaces and case.
class Roster {
 public:
  void add(const ReviewedGame& game);
  // Those with the most games first.
  std::vector<PlayerSummary> players() const;

 private:
  std::map<std::string, PlayerSummary> players_;
};

// The player's name, or else the side's.
std::string player_name(const vault::Record& record, xiangqi::Side side);
// Empty if it has none.
std::string opening_name(const vault::Record& record, Language language);

// Takes out of a move's notes the score and the verdict that an earlier review put there, in any language.
void remove_earlier_review(vault::Record::Notes& notes);

terminal::TextTable sides_table(const ReviewedGame& game);
terminal::TextTable players_table(const Roster& roster);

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

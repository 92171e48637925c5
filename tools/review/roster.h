// How well each player has played.
#pragma once

#include <array>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "tools/display/text_table.h"
#include "tools/review/review.h"
#include "vault/database/aliases.h"

namespace yueqi::review {

struct SideSummary {
  int moves = 0;
  int best_moves = 0;
  std::array<int, 4> marks{};  // by Mark
  double loss = 0;

  // Counts that seat's moves.
  void add(std::span<const MoveReview> reviews, int seat);
  // In percent.
  double mean_loss() const { return moves == 0 ? 0 : 100 * loss / moves; }
};
SideSummary summarise(std::span<const MoveReview> moves, int seat);

struct PlayerSummary {
  std::string name;
  int games = 0;
  int wins = 0;
  int draws = 0;
  int losses = 0;
  SideSummary play;
};

// The players of many games, each under all the spellings of the name.
class Roster {
 public:
  Roster() = default;
  explicit Roster(vault::Aliases aliases) : aliases_(std::move(aliases)) {}

  void add(const Subject& game, std::span<const MoveReview> moves);
  // Those with the most games first.
  std::vector<PlayerSummary> players() const;

 private:
  std::string key_of(const std::string& name) const;

  vault::Aliases aliases_;
  std::map<std::string, PlayerSummary> players_;
};

terminal::TextTable sides_table(const Subject& game, std::span<const MoveReview> moves);
terminal::TextTable players_table(const Roster& roster);

}  // namespace yueqi::review

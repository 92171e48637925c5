// What one player has played with one colour.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "vault/database/players.h"
#include "vault/database/search.h"

namespace yueqi::vault {

struct PlayedGame {
  static constexpr std::size_t most_plies = 40;

  std::int64_t id = 0;
  std::vector<Move> moves;         // the first; none unless it starts from the usual position
  std::optional<int> half_points;  // the player's
  GameDate date;
  const Opening* opening = nullptr;
};

// For the player.
struct Tally {
  int games = 0;
  int wins = 0;
  int draws = 0;
  int losses = 0;
  GameDate first;
  GameDate last;
  std::int64_t latest_id = 0;

  // The newest game must come first.
  void add(const PlayedGame& game);
  int decided() const { return wins + draws + losses; }
  // From 0 to 1, over the games that have a result.
  double score() const { return decided() == 0 ? 0 : (wins + draws / 2.0) / decided(); }
};

// A line and its mirror image are one, shown as it was played more often. Transpositions are not.
struct OpeningNode {
  Move move{};
  Tally tally;
  int recent = 0;  // its dated games, on either side of OpeningTree::lately
  int earlier = 0;
  const Opening* opening = nullptr;  // if this move gives the line a new name
  std::vector<OpeningNode> next;     // the most played first
};

struct OpeningTree {
  // A line goes on while two games share it, and that of one game for a few moves.
  static constexpr std::size_t most_shared_plies = 30;
  static constexpr std::size_t most_lone_plies = 12;

  // The newest game must come first.
  OpeningTree(Side colour, std::vector<PlayedGame> newest_first);

  Side side;
  std::vector<PlayedGame> games;
  GameDate lately;  // where the recent games begin; none if too few have dates
  OpeningNode root;
};

struct PlayerOpenings {
  std::vector<Spelling> spellings;
  int games = 0;
  int copies = 0;                  // of those games, which are not counted
  std::vector<OpeningTree> trees;  // Red's and Black's
};

// From the games of the query's first player, which must be a whole name. Throws Error.
PlayerOpenings player_openings(const std::string& file, const GameQuery& query);

}  // namespace yueqi::vault

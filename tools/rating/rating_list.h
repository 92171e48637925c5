// One maximum-likelihood rating for each of many players. A game's expected score is logistic in the difference of the
// ratings and Red's advantage.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "tools/rating/statistics.h"

namespace yueqi::match {

// The games of one player against another, with the same colours. Players count from 0.
struct Meeting {
  int player = 0;
  int opponent = 0;
  bool as_red = true;  // false: the colours are not known
  std::int64_t wins = 0;
  std::int64_t draws = 0;
  std::int64_t losses = 0;

  std::int64_t games() const { return wins + draws + losses; }
};

struct Anchor {
  int player = 0;
  double elo = 0;
};

struct RatingOptions {
  std::optional<Anchor> anchor;         // without one, a group's ratings average 0
  std::optional<double> red_advantage;  // in Elo; without one it is fitted too
};

struct ListedRating {
  double elo = 0;
  Interval interval;  // of the difference from the anchor, or else from the group's average
  // Players whom no chain of games joins are in different groups, and their ratings cannot be compared. Group 0 is the
  // anchor's or else the largest, and the others follow by size.
  int group = 0;
};

struct RatingList {
  std::vector<ListedRating> players;
  int groups = 0;
  std::optional<ListedRating> red_advantage;  // none if the games cannot tell it, and it is taken as 0
};

// Where some players won every game against the rest, the likeliest lead is infinite. They are then rated as if one
// more game had been drawn, which moves nobody else, and that end of their intervals is open.
RatingList rate_players(int players, std::span<const Meeting> meetings, const RatingOptions& options = {});

}  // namespace yueqi::match

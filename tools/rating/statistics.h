// Elo, its interval and the sequential test, from counts of games and of game pairs.
#pragma once

#include <array>
#include <cstdint>
#include <limits>

namespace yueqi::match {

// The standard errors on each side of a 95% interval.
constexpr double z95 = 1.959963984540054;

// One engine's results.
struct Tally {
  std::int64_t wins = 0;
  std::int64_t draws = 0;
  std::int64_t losses = 0;
  // The finished pairs (one opening with both colours) in which it scored 0, 1/2, 1, 3/2 and 2 points.
  std::array<std::int64_t, 5> pairs{};

  std::int64_t games() const { return wins + draws + losses; }
  std::int64_t pair_count() const;
  // The share of the points; a draw among `seats` players is worth 1/seats. Without games, an even share.
  double score(int seats = 2) const;

  // A pair with one point is taken for two draws.
  static Tally of_pairs(const std::array<std::int64_t, 5>& pairs);

  void add_game(int half_points) { ++(half_points == 2 ? wins : half_points == 1 ? draws : losses); }
  void add(const Tally& other, int times = 1);
  Tally& operator+=(const Tally& other) {
    add(other);
    return *this;
  }
  bool operator==(const Tally&) const = default;
};

// A 95% interval. An end that the games do not bound is infinite.
struct Interval {
  double low = -std::numeric_limits<double>::infinity();
  double high = std::numeric_limits<double>::infinity();
};

struct Rating {
  double elo = 0;  // always finite: a clean sweep counts as if one more game had been drawn
  Interval interval;
  double superiority = 0.5;  // the likelihood that the true Elo is above 0
};

// With two seats the interval is the likelihood-ratio interval of the pairs. With more, Elo is the lead over each of
// the other seats that would give this share of the wins, and the interval is Wilson's.
Rating rate(const Tally& tally, int seats = 2);

// The lead over each of the other seats that would give this share of the points; infinite for none or all.
double elo_of(double score, int seats);

// Wilson's interval for a share seen in `trials` trials.
Interval share_interval(double share, std::int64_t trials);

// A generalised sequential probability ratio test of H0 (the lead is elo0) against H1 (it is elo1).
struct Sprt {
  enum class Decision : std::uint8_t { none, h0, h1 };

  double elo0 = 0;
  double elo1 = 5;
  double alpha = 0.05;
  double beta = 0.05;
  bool normalized = false;  // the bounds are in normalized Elo, not logistic Elo

  double log_likelihood_ratio(const Tally& tally) const;
  double lower_bound() const;
  double upper_bound() const;
  Decision decide(const Tally& tally) const;
};

}  // namespace yueqi::match

#include "tools/rating/statistics.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace yueqi::match {
namespace {

constexpr double z95 = 1.959963984540054;
constexpr double infinity = std::numeric_limits<double>::infinity();

// One number for each outcome of a pair.
using ByOutcome = std::array<double, 5>;
constexpr ByOutcome pair_scores{0, 0.25, 0.5, 0.75, 1};

struct Moments {
  double mean = 0;
  double variance = 0;
};

// An outcome that was never seen counts `unseen` times.
ByOutcome frequencies(const Tally& tally, double unseen) {
  ByOutcome shares{};
  for (std::size_t i = 0; i < shares.size(); ++i) shares[i] = std::max(static_cast<double>(tally.pairs[i]), unseen);
  const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
  for (double& share : shares) share /= total;
  return shares;
}

Moments moments_of(const ByOutcome& shares) {
  Moments moments{std::inner_product(shares.begin(), shares.end(), pair_scores.begin(), 0.0)};
  for (std::size_t i = 0; i < shares.size(); ++i) {
    moments.variance += shares[i] * std::pow(pair_scores[i] - moments.mean, 2);
  }
  return moments;
}

double normal_below(double deviations) { return std::erfc(-deviations / std::numbers::sqrt2) / 2; }

// The interval for the score, and the likelihood that the score is above even.
struct ScoreEstimate {
  Interval interval;
  double superiority = 0.5;
};

ScoreEstimate estimate_from_pairs(const Tally& tally) {
  const auto pairs = static_cast<double>(tally.pair_count());
  if (pairs == 0) return {};
  const double score = tally.score();
  const Moments moments = moments_of(frequencies(tally, 0));
  if (moments.variance > 0) {
    const double error = std::sqrt(moments.variance / pairs);
    return {{score - z95 * error, score + z95 * error}, normal_below((score - 0.5) / error)};
  }
  // Every pair ended alike, which shows no spread. Allow for the largest share of other endings that could have stayed
  // unseen, and use the sign test.
  const double unseen = 1 - std::pow(0.025, 1 / pairs);
  const double doubt = std::pow(0.5, pairs + 1);
  const double superiority = moments.mean > 0.5 ? 1 - doubt : moments.mean < 0.5 ? doubt : 0.5;
  return {{score * (1 - unseen), score + unseen * (1 - score)}, superiority};
}

ScoreEstimate estimate_from_games(const Tally& tally, int seats) {
  const double even = 1.0 / seats;
  const double error = std::sqrt(even * (1 - even) / static_cast<double>(tally.games()));
  return {share_interval(tally.score(seats), tally.games()), normal_below((tally.score(seats) - even) / error)};
}

// The likeliest distribution, given the `seen` one, among those under which `excess` averages 0. By Lagrange it is
// seen / (1 + x * excess), for the one x that makes it so.
ByOutcome likeliest(const ByOutcome& seen, const ByOutcome& excess) {
  double low = -1 / *std::max_element(excess.begin(), excess.end());
  double high = -1 / *std::min_element(excess.begin(), excess.end());
  ByOutcome fitted{};
  for (int step = 0; step < 60; ++step) {
    const double x = (low + high) / 2;
    for (std::size_t i = 0; i < fitted.size(); ++i) fitted[i] = seen[i] / (1 + x * excess[i]);
    (std::inner_product(fitted.begin(), fitted.end(), excess.begin(), 0.0) > 0 ? low : high) = x;
  }
  return fitted;
}

ByOutcome likeliest_with_logistic_elo(const ByOutcome& seen, double elo) {
  ByOutcome excess = pair_scores;
  for (double& value : excess) value -= 1 / (1 + std::pow(10, -elo / 400));
  return likeliest(seen, excess);
}

// Normalized Elo fixes (mean - 1/2) / deviation. That is not linear in the distribution, so it is linearised about the
// last fit until the fit settles.
ByOutcome likeliest_with_normalized_elo(const ByOutcome& seen, double elo) {
  const double ratio = elo * std::numbers::sqrt2 * std::numbers::ln10 / 800;
  ByOutcome fitted{0.2, 0.2, 0.2, 0.2, 0.2};
  for (int step = 0; step < 12; ++step) {
    const auto [mean, variance] = moments_of(fitted);
    ByOutcome excess = pair_scores;
    for (double& value : excess) {
      value -= 0.5 + ratio * std::sqrt(variance) * (1 + std::pow(value - mean, 2) / variance) / 2;
    }
    const auto [least, most] = std::minmax_element(excess.begin(), excess.end());
    if (*least >= 0 || *most <= 0) break;
    fitted = likeliest(seen, excess);
  }
  return fitted;
}

}  // namespace

std::int64_t Tally::pair_count() const { return std::accumulate(pairs.begin(), pairs.end(), std::int64_t{0}); }

double Tally::score(int seats) const {
  if (games() == 0) return 1.0 / seats;
  return (static_cast<double>(wins) + static_cast<double>(draws) / seats) / static_cast<double>(games());
}

Tally& Tally::operator+=(const Tally& other) {
  wins += other.wins;
  draws += other.draws;
  losses += other.losses;
  for (std::size_t i = 0; i < pairs.size(); ++i) pairs[i] += other.pairs[i];
  return *this;
}

double elo_of(double score, int seats) {
  constexpr double rounding = 1e-12;
  if (score <= rounding) return -infinity;
  return score >= 1 - rounding ? infinity : 400 * std::log10((seats - 1) * score / (1 - score));
}

Rating rate(const Tally& tally, int seats) {
  if (tally.games() == 0) return {};
  Tally softened = tally;
  if (tally.wins == tally.games() || tally.losses == tally.games()) ++softened.draws;
  const auto [interval, superiority] = seats == 2 ? estimate_from_pairs(tally) : estimate_from_games(tally, seats);
  return {
      elo_of(softened.score(seats), seats), {elo_of(interval.low, seats), elo_of(interval.high, seats)}, superiority};
}

Interval share_interval(double share, std::int64_t trials) {
  if (trials == 0) return {0, 1};
  const double weight = z95 * z95 / static_cast<double>(trials);
  const double middle = (share + weight / 2) / (1 + weight);
  const double reach = std::sqrt(weight * share * (1 - share) + weight * weight / 4) / (1 + weight);
  return {std::max(middle - reach, 0.0), std::min(middle + reach, 1.0)};
}

double Sprt::log_likelihood_ratio(const Tally& tally) const {
  if (tally.pair_count() == 0) return 0;
  const ByOutcome seen = frequencies(tally, 1e-3);
  const auto fit = normalized ? likeliest_with_normalized_elo : likeliest_with_logistic_elo;
  const ByOutcome under_h0 = fit(seen, elo0);
  const ByOutcome under_h1 = fit(seen, elo1);
  double ratio = 0;
  for (std::size_t i = 0; i < seen.size(); ++i) ratio += seen[i] * std::log(under_h1[i] / under_h0[i]);
  return ratio * static_cast<double>(tally.pair_count());
}

double Sprt::lower_bound() const { return std::log(beta / (1 - alpha)); }

double Sprt::upper_bound() const { return std::log((1 - beta) / alpha); }

Sprt::Decision Sprt::decide(const Tally& tally) const {
  const double ratio = log_likelihood_ratio(tally);
  return ratio >= upper_bound() ? Decision::h1 : ratio <= lower_bound() ? Decision::h0 : Decision::none;
}

}  // namespace yueqi::match

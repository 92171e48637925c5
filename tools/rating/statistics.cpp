#include "tools/rating/statistics.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace yueqi::match {
namespace {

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

// The place between `below` and `above` where `is_below` turns false.
template <typename Test>
double bisect(double below, double above, const Test& is_below) {
  for (int step = 0; step < 32; ++step) (is_below((below + above) / 2) ? below : above) = (below + above) / 2;
  return (below + above) / 2;
}

// Twice the log of how much likelier the pairs are under their own distribution than under the likeliest one with this
// mean, which may give weight to outcomes that were never seen. By Lagrange it is the largest sum of
// log(1 + x * (score - mean)), over the x that keep every outcome's term finite.
double deviance(const Tally& tally, double mean) {
  const auto sum = [&](const auto& term) {
    double total = 0;
    for (std::size_t i = 0; i < pair_scores.size(); ++i) {
      if (tally.pairs[i] > 0) total += static_cast<double>(tally.pairs[i]) * term(pair_scores[i] - mean);
    }
    return total;
  };
  const double x = bisect(-1 / (1 - mean), 1 / mean, [&](double at) {
    return sum([&](double excess) { return excess / (1 + at * excess); }) > 0;
  });
  return std::max(2 * sum([&](double excess) { return std::log1p(x * excess); }), 0.0);
}

ScoreEstimate estimate_from_pairs(const Tally& tally) {
  if (tally.pair_count() == 0) return {};
  const double mean = moments_of(frequencies(tally, 0)).mean;
  const auto is_refuted = [&](double score) { return deviance(tally, score) > z95 * z95; };
  const double low = mean <= 0 ? 0 : bisect(0, mean, is_refuted);
  const double high = mean >= 1 ? 1 : bisect(1, mean, is_refuted);
  // A game whose twin is not over counts in the score alone.
  return {{std::min(low, tally.score()), std::max(high, tally.score())},
          normal_below(std::copysign(std::sqrt(deviance(tally, 0.5)), mean - 0.5))};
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

void Tally::add(const Tally& other, int times) {
  wins += times * other.wins;
  draws += times * other.draws;
  losses += times * other.losses;
  for (std::size_t i = 0; i < pairs.size(); ++i) pairs[i] += times * other.pairs[i];
}

Tally Tally::of_pairs(const std::array<std::int64_t, 5>& pairs) {
  return {pairs[3] + 2 * pairs[4], pairs[1] + 2 * pairs[2] + pairs[3], 2 * pairs[0] + pairs[1], pairs};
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

#include "tools/rating/rating_model.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace yueqi::match {
namespace {

using Vector = RatingModel::Vector;

// A pull towards 0 that is too weak to matter, unless the games leave the advantage open.
constexpr double advantage_prior = 1e-3;

double logistic(double lead) { return 1 / (1 + std::exp(-lead)); }
double log_logistic(double lead) { return std::min(lead, 0.0) - std::log1p(std::exp(-std::abs(lead))); }
double dot(const Vector& a, const Vector& b) { return std::inner_product(a.begin(), a.end(), b.begin(), 0.0); }

Vector moved(Vector from, const Vector& direction, double length) {
  for (std::size_t i = 0; i < from.size(); ++i) from[i] += length * direction[i];
  return from;
}

}  // namespace

// Newton's method. A step that overshoots is halved.
RatingModel::RatingModel(int players, std::vector<Link> links, double red_advantage, bool fits_advantage)
    : links_(std::move(links)), fits_advantage_(fits_advantage), values_(players + 1) {
  values_.back() = red_advantage;
  for (int round = 0; round < 100; ++round) {
    const Vector step = solve(linearise(), 1e-6);
    const auto [least, most] = std::ranges::minmax(step);
    if (most - least < 1e-6) break;
    double length = 1;
    // A short step is safe, and gains too little to tell from rounding.
    if (most - least > 0.5) {
      const double before = log_likelihood(values_);
      while (length * (most - least) > 0.5 && log_likelihood(moved(values_, step, length)) < before) length /= 2;
    }
    values_ = moved(values_, step, length);
  }
  measure_noise();
}

double RatingModel::lead(const Link& link, const Vector& values) {
  return values[link.player] - values[link.opponent] + link.red * values.back();
}

double RatingModel::log_likelihood(const Vector& values) const {
  double sum = -advantage_prior * values.back() * values.back() / 2;
  for (const Link& link : links_) {
    const double ahead = lead(link, values);
    sum += link.weight * (link.games * log_logistic(ahead) - (link.games - link.points) * ahead);
  }
  return sum;
}

Vector RatingModel::linearise() {
  Vector gradient(values_.size());
  diagonal_.assign(values_.size(), 0);
  diagonal_.back() = advantage_prior;
  if (fits_advantage_) gradient.back() = -advantage_prior * values_.back();
  springs_.clear();
  std::vector<SpanningForest::Edge> edges;
  for (const Link& link : links_) {
    const double expected = logistic(lead(link, values_));
    const double surplus = link.weight * (link.points - link.games * expected);
    const double stiffness = link.weight * link.games * std::max(expected * (1 - expected), 1e-9);
    const double red = fits_advantage_ ? link.red : 0;
    springs_.push_back({link.player, link.opponent, static_cast<float>(red), static_cast<float>(stiffness)});
    edges.push_back({link.player, link.opponent, springs_.back().stiffness});
    gradient[link.player] += surplus;
    gradient[link.opponent] -= surplus;
    gradient.back() += red * surplus;
    diagonal_[link.player] += stiffness;
    diagonal_[link.opponent] += stiffness;
    diagonal_.back() += red * stiffness;
  }
  forest_ = SpanningForest(static_cast<int>(values_.size()) - 1, edges);
  return gradient;
}

// A game's variance is p (1 - p), less a quarter of the chance of a draw. Each player's own draws tell how much is
// left, with four more decisive games counted in, so that a few draws prove nothing.
void RatingModel::measure_noise() {
  Vector without_draws(values_.size());
  Vector draws(values_.size());
  for (std::size_t i = 0; i < links_.size(); ++i) {
    for (const int player : {links_[i].player, links_[i].opponent}) {
      without_draws[player] += springs_[i].stiffness / links_[i].weight;
      draws[player] += links_[i].draws;
    }
  }
  const auto share_left = [&](int player) {
    return (std::max(without_draws[player] - draws[player] / 4, 0.0) + 1) / (without_draws[player] + 1);
  };
  noise_sums_.assign(values_.size(), 0);
  for (std::size_t i = 0; i < links_.size(); ++i) {
    const Link& link = links_[i];
    noise_.push_back(link.weight * springs_[i].stiffness * (share_left(link.player) + share_left(link.opponent)) / 2);
    noise_sums_[link.player] += noise_.back();
    noise_sums_[link.opponent] += noise_.back();
  }
}

// Preconditioned conjugate gradients. The matrix is never formed, so the cost follows the links.
Vector RatingModel::solve(Vector residual, double tolerance) const {
  const std::size_t size = residual.size();
  Vector solution(size);
  Vector direction(size);
  Vector scaled(size);
  Vector pull(size);
  double enough = 0;
  double previous = 1;
  for (std::size_t round = 0; round < 2 * size + 20; ++round) {
    scaled = residual;
    forest_.solve(scaled);
    scaled.back() /= diagonal_.back();
    const double left = dot(residual, scaled);
    // Below the floor lies rounding, which may have a part that no ratings can explain.
    if (round == 0) enough = std::max(left * tolerance * tolerance, 1e-20);
    if (left <= enough) break;
    direction = moved(scaled, direction, left / std::exchange(previous, left));
    std::ranges::fill(pull, 0);
    const double advantage = direction.back();
    double on_advantage = advantage_prior * advantage;
    for (const Spring& spring : springs_) {
      const double force =
          spring.stiffness * (direction[spring.player] - direction[spring.opponent] + spring.red * advantage);
      pull[spring.player] += force;
      pull[spring.opponent] -= force;
      on_advantage += spring.red * force;
    }
    pull.back() = on_advantage;
    const double curvature = dot(direction, pull);
    if (curvature <= 0) break;
    solution = moved(std::move(solution), direction, left / curvature);
    residual = moved(std::move(residual), pull, -left / curvature);
  }
  return solution;
}

double RatingModel::variance_of(const Vector& factors) const {
  const Vector influence = solve(factors, 1e-4);
  double variance = 0;
  for (std::size_t i = 0; i < springs_.size(); ++i) {
    const Spring& spring = springs_[i];
    const double effect = influence[spring.player] - influence[spring.opponent] + spring.red * influence.back();
    variance += noise_[i] * effect * effect;
  }
  return variance;
}

double RatingModel::vagueness_of(const Vector& factors) const { return dot(factors, solve(factors, 1e-6)); }

Vector RatingModel::sample_errors(Random& random) const {
  Vector gradient(values_.size());
  for (std::size_t i = 0; i < springs_.size(); ++i) {
    const double surplus = std::sqrt(noise_[i]) * (random.below(2) == 0 ? 1 : -1);
    gradient[springs_[i].player] += surplus;
    gradient[springs_[i].opponent] -= surplus;
    gradient.back() += springs_[i].red * surplus;
  }
  // The errors of a loosely joined set of players are a very small part of the gradient.
  return solve(std::move(gradient), 1e-7);
}

}  // namespace yueqi::match

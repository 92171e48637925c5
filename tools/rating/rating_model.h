// The arithmetic of a rating list. Its vectors hold a value for each player, and last one for Red's advantage, in
// natural log odds.
#pragma once

#include <vector>

#include "engine/base/random.h"
#include "tools/rating/spanning_forest.h"

namespace yueqi::match {

class RatingModel {
 public:
  using Vector = std::vector<double>;

  // Games between two players.
  struct Link {
    int player = 0;
    int opponent = 0;
    double red = 0;  // 1 if the player has Red, 0 if that is not known
    double games = 0;
    double points = 0;
    double draws = 0;
    double weight = 1;  // in the likelihood
  };

  // Fits the ratings, which must have a finite optimum. Red's advantage starts from `red_advantage`, and stays there
  // unless it `fits_advantage`.
  RatingModel(int players, std::vector<Link> links, double red_advantage, bool fits_advantage);

  const Vector& values() const { return values_; }
  // Of the sum of the fitted values times these factors. The factors of connected players must add up to 0.
  double variance_of(const Vector& factors) const;
  // The same as if no game could be drawn. It is huge, too, for a sum that the games say nothing of.
  double vagueness_of(const Vector& factors) const;
  // The errors of a fit to another such set of games, at random.
  Vector sample_errors(Random& random) const;
  // The variance that a player's rating would have if all the others were known.
  double own_variance(int player) const { return noise_sums_[player] / (diagonal_[player] * diagonal_[player]); }

 private:
  // A link's two ends and its curvature: all that solving reads, kept small for the cache.
  struct Spring {
    int player;
    int opponent;
    float red;
    float stiffness;
  };

  static double lead(const Link& link, const Vector& values);
  double log_likelihood(const Vector& values) const;
  // Returns the gradient.
  Vector linearise();
  void measure_noise();
  // Divides by the information matrix.
  Vector solve(Vector residual, double tolerance) const;

  std::vector<Link> links_;
  bool fits_advantage_;
  Vector values_;
  std::vector<Spring> springs_;
  Vector diagonal_;
  SpanningForest forest_;
  Vector noise_;       // by link, the variance of its share in the gradient
  Vector noise_sums_;  // by player
};

}  // namespace yueqi::match

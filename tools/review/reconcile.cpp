// Making the searches of neighbouring positions tell one story.
#include <algorithm>

#include "tools/console/search_options.h"
#include "tools/review/review.h"

namespace yueqi::review {
namespace {

// Of the mover's share, and less than the least that is marked.
constexpr double tolerated_difference = 0.04;

// For the opponent, a ply earlier.
Score seen_from_before(Score score) {
  const auto earlier = [](int plies) { return plies > 0 ? -plies - 1 : 1 - plies; };
  if (score.mate_plies) score.mate_plies = earlier(*score.mate_plies);
  if (score.tablebase_plies) score.tablebase_plies = earlier(*score.tablebase_plies);
  const bool counts_plies = score.mate_plies || score.tablebase_plies;
  score.value = -score.value + (!counts_plies ? 0 : score.value > 0 ? 1 : -1);
  return score;
}

class Reconciler {
 public:
  Reconciler(std::span<MoveReview> reviews, const Subject& game, Player& player, const Limits& limits)
      : reviews_(reviews), game_(game), player_(player), limits_(closer_look(limits, 2)), is_checked_(reviews.size()) {}

  // The moves after this one are settled.
  void settle(std::size_t ply) {
    MoveReview& review = reviews_[ply];
    MoveReview& next = reviews_[ply + 1];
    const double tolerance = tolerated_difference * 2 / game_.side_count();
    const double expected = review.played.shares[review.seat];
    const auto has_fallen = [&] { return expected - next.best.shares[review.seat] > tolerance; };
    // A fall may rest on a refutation that is none, or have been overlooked for every move of this position.
    if (has_fallen() && next.best_line[0] != next.move) search_again(ply + 1);
    review.played.shares = next.best.shares;
    if (game_.seat_count() == 2) review.played.score = seen_from_before(next.best.score);
    review.reply = next.best_line;
    // A resignation is no move to judge, and no fault of the moves before it.
    if (review.move == "resign") return;
    if (has_fallen()) search_again(ply);
    if (review.best_line[0] == review.move) prefer_played(review);
    judge(review);
  }

 private:
  void prefer_played(MoveReview& review) const {
    review.best = review.played;
    review.best_line = shown_line(review.played_line());
  }

  void judge(MoveReview& review) const {
    const bool is_best = game_.traits().gives_chances
                             ? review.played.shares[review.seat] > review.best.shares[review.seat]
                             : review.played.score.value > review.best.score.value;
    if (is_best) prefer_played(review);
    set_mark(review, game_);
  }

  // For the best of the moves that were not played.
  void search_again(std::size_t ply) {
    if (is_checked_[ply] || reviews_[ply].move == "resign" || interrupted()) return;
    is_checked_[ply] = true;
    MoveReview& review = reviews_[ply];
    const auto position = game_.position_after(ply);
    Limits limits = limits_;
    limits.banned_moves = {review.move};
    const Report report = terminal::think(player_, *position, limits);
    if (report.lines.empty() || interrupted()) return;
    review.best = outlook_of(report.lines[0], game_, review);
    review.best_line = shown_line(with_answer(report.lines[0], *position, player_, limits_));
    judge(review);
  }

  std::span<MoveReview> reviews_;
  const Subject& game_;
  Player& player_;
  Limits limits_;
  std::vector<bool> is_checked_;
};

}  // namespace

void reconcile(std::span<MoveReview> reviews, const Subject& game, Player& player, const Limits& limits) {
  Reconciler reconciler(reviews, game, player, limits);
  for (std::size_t next = reviews.size(); next-- > 1;) reconciler.settle(next - 1);
}

}  // namespace yueqi::review

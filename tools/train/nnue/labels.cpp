#include "tools/train/nnue/labels.h"

#include <algorithm>
#include <optional>

#include "engine/xiangqi/rules/game.h"
#include "engine/xiangqi/search/score.h"

namespace yueqi::training {
namespace {

// From here on, and in an ending that tables may have played at random, one move was as good as another.
constexpr int plainly_decided = 1000;
bool is_bare(const xiangqi::Position& position) {
  return xiangqi::count_of(position.pieces() & xiangqi::attacking_pieces) <= 1;
}

}  // namespace

void add_samples(const PlayedGame& played, const Labelling& labelling, double scale, std::vector<Sample>& samples,
                 xiangqi::Evaluator* relabeller) {
  using namespace xiangqi;
  struct Ply {
    double lambda;
    std::ptrdiff_t sample;          // -1 for none
    std::optional<double> shift{};  // from the player's score to the relabeller's, as logits
  };
  const auto half_points_of = [&](Side side) {
    return side == Side::red ? played.red_half_points : 2 - played.red_half_points;
  };
  std::vector<Ply> plies;
  plies.reserve(played.plies.size());
  const double ending_lambda = std::pow(labelling.lambda, 0.25);
  Game game(parse_fen(played.fen));
  game.reserve(static_cast<int>(played.plies.size()));
  for (const auto [move, score] : played.plies) {
    const Position& position = game.position();
    plies.push_back({count_of(position.pieces() & attacking_pieces) <= 4 ? ending_lambda : labelling.lambda, -1});
    const bool is_quiet = !game.in_check() && position.is_empty(move.to());
    if (score != PlayedGame::Ply::stray && is_quiet && !is_decisive(score) && game.no_capture_plies() <= 40) {
      const Side side = position.side_to_move();
      const int half_points = half_points_of(side);
      plies.back().sample = std::ssize(samples);
      Sample& sample = samples.emplace_back(Sample{{}, 0, score, static_cast<std::uint8_t>(half_points), side});
      std::ranges::copy(position.squares(), sample.squares.begin());
      if (relabeller != nullptr) plies.back().shift = relabeller->evaluate(position) / result_scale - score / scale;
      if (std::abs(score) < plainly_decided && !is_bare(position)) sample.move = move;
    }
    game.make(move);
  }

  // Later searches see what the earlier ones missed, with far less noise than the result has.
  constexpr double near_lambda = 0.5;
  double outlook = half_points_of(game.position().side_to_move()) / 2.0;
  double near_outlook = outlook;
  bool has_outlook = true;
  bool has_result = true;
  double shift = 0;
  for (std::size_t ply = plies.size(); ply-- > 0;) {
    if (played.plies[ply].score == PlayedGame::Ply::stray) {
      has_outlook = false;
      has_result = false;
      continue;
    }
    // A network cannot judge a position that is not quiet, so the player's score there moves as the next quiet one did.
    shift = plies[ply].shift.value_or(-shift);
    const double logit = played.plies[ply].score / scale;
    const double from_score = sigmoid(static_cast<float>(logit));
    const double shifted = sigmoid(static_cast<float>(logit + shift));
    outlook = shifted + (has_outlook ? plies[ply].lambda * (1 - outlook - shifted) : 0);
    near_outlook = from_score + (has_outlook ? near_lambda * (1 - near_outlook - from_score) : 0);
    has_outlook = true;
    if (plies[ply].sample < 0) continue;
    Sample& sample = samples[plies[ply].sample];
    sample.target =
        static_cast<float>(outlook + has_result * labelling.result_share * (sample.half_points / 2.0 - outlook));
    sample.near_target = static_cast<std::uint16_t>(near_outlook * Sample::whole_point);
    if (!has_result) sample.half_points = Sample::no_result;
  }
}

void anchor_targets(std::span<Sample> samples, const Labelling& labelling) {
  if (labelling.anchor == 0) return;
  xiangqi::Evaluator evaluator(labelling.anchor_network);
  for (Sample& sample : samples) {
    const auto score = static_cast<float>(evaluator.evaluate(sample.position()));
    sample.target = std::lerp(sample.target, expected_result(score), static_cast<float>(labelling.anchor));
  }
}

double ScoreTally::fitted_scale() const {
  const auto error_at = [&](double scale) {
    double sum = 0;
    for (int slot = 0; slot < 1 << 16; ++slot) {
      const auto [losses, draws, wins, unknown] = results_by_score_[slot];
      if (losses + draws + wins == 0) continue;
      const double expected = sigmoid(static_cast<float>((slot - 32768) / scale));
      sum += losses * std::pow(expected, 2) + draws * std::pow(expected - 0.5, 2) + wins * std::pow(expected - 1, 2);
    }
    return sum;
  };
  double low = 40;
  double high = 1200;
  while (high - low > 0.5) {
    const double third = (high - low) / 3;
    error_at(low + third) < error_at(high - third) ? high -= third : low += third;
  }
  return (low + high) / 2;
}

}  // namespace yueqi::training

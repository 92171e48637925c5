#include "tools/train/xiangqi/dataset.h"

#include <algorithm>

#include "engine/base/bytes.h"
#include "engine/base/files.h"
#include "engine/xiangqi/rules/game.h"
#include "engine/xiangqi/search/score.h"
#include "tools/train/xiangqi/shard.h"

namespace yueqi::training {
namespace {

using namespace xiangqi;

// A game's scores, and which of its plies became the samples from `first_sample` on.
struct GameScores {
  std::vector<Sample>* samples;
  std::size_t first_sample;
  std::vector<std::int16_t> scores;
  std::vector<bool> sampled;
};

GameScores add_samples(const PlayedGame& played, std::vector<Sample>& samples) {
  GameScores added{&samples, samples.size(), {}, {}};
  Game game(parse_fen(played.fen));
  for (const auto [move, score] : played.plies) {
    const Position& position = game.position();
    added.scores.push_back(score);
    added.sampled.push_back(!game.in_check() && position.is_empty(move.to()) && !is_decisive(score) &&
                            game.no_capture_plies() <= 40);
    if (added.sampled.back()) {
      const Side side = position.side_to_move();
      const int half_points = side == Side::red ? played.red_half_points : 2 - played.red_half_points;
      Sample& sample = samples.emplace_back(Sample{{}, 0, score, static_cast<std::uint8_t>(half_points), side});
      for (int slot = 0; slot < 32; ++slot) sample.squares[slot] = position.square_of(static_cast<Piece>(16 + slot));
    }
    game.make(move);
  }
  return added;
}

// Later searches see what the earlier ones missed, with far less noise than the result has.
void set_targets(const GameScores& game, double scale, const Labelling& labelling) {
  std::size_t next = game.first_sample + std::ranges::count(game.sampled, true);
  double outlook = 0;
  for (std::size_t ply = game.scores.size(); ply-- > 0;) {
    const double from_score = sigmoid(static_cast<float>(game.scores[ply] / scale));
    outlook = ply + 1 == game.scores.size() ? from_score : std::lerp(from_score, 1 - outlook, labelling.lookahead);
    if (!game.sampled[ply]) continue;
    Sample& sample = (*game.samples)[--next];
    sample.target = static_cast<float>(std::lerp(outlook, sample.half_points / 2.0, labelling.result_share));
  }
}

}  // namespace

Position Sample::position() const {
  Position position;
  for (int slot = 0; slot < 32; ++slot) {
    if (squares[slot] != Square::none) position.put(static_cast<Piece>(16 + slot), squares[slot]);
  }
  if (side_to_move == Side::black) position.pass();
  return position;
}

double fit_score_scale(std::span<const Sample> samples) {
  std::vector<std::array<int, 3>> results_by_score(1 << 16);
  for (const Sample& sample : samples) ++results_by_score[sample.score + 32768][sample.half_points];
  const auto error_at = [&](double scale) {
    double sum = 0;
    for (int slot = 0; slot < 1 << 16; ++slot) {
      const auto [losses, draws, wins] = results_by_score[slot];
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

Dataset load_dataset(const std::vector<std::string>& paths, const Labelling& labelling, std::ostream& log) {
  Dataset dataset;
  for (const auto& file : find_shards(paths)) {
    const std::size_t first_training = dataset.training.size();
    const std::size_t first_held_out = dataset.held_out.size();
    std::vector<GameScores> games;
    read_shard(file, [&](const PlayedGame& game) {
      // Chosen by the start position, so that a game stays on its side however the shards are combined.
      const std::uint64_t identity = checksum(game.fen);
      games.push_back(add_samples(game, (identity >> 20) % 50 == 0 ? dataset.held_out : dataset.training));
      dataset.fingerprint = dataset.fingerprint * 31 + identity + game.plies.size();
    });

    const auto training = std::span(dataset.training).subspan(first_training);
    const auto held_out = std::span(dataset.held_out).subspan(first_held_out);
    const double scale = fit_score_scale(training);
    for (const GameScores& game : games) set_targets(game, scale, labelling);
    log << formatted("{}: {} games, {} positions, score scale {:.0f}\n", path_text(file), games.size(),
                     training.size() + held_out.size(), scale);
  }
  if (dataset.training.empty() || dataset.held_out.empty()) {
    fail("too few games: one in fifty is held out, and both parts need positions");
  }
  return dataset;
}

}  // namespace yueqi::training

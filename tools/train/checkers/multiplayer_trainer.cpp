#include <iostream>

#include "engine/base/files.h"
#include "engine/base/format.h"
#include "tools/console/progress.h"
#include "tools/train/checkers/commands.h"
#include "tools/train/checkers/multiplayer_games.h"

namespace yueqi::checkers::training {
namespace {

constexpr std::uint64_t games_a_round = 32;  // between two updates of the network that plays
constexpr std::uint64_t games_a_report = 125 * games_a_round;
constexpr std::size_t remembered_samples = 60'000;
constexpr std::size_t multiplayer_batch_size = 256;
// An error that all armies share changes no lead, so this much of it is forgiven.
constexpr float shared_error_discount = 0.7F;

class MultiplayerLearner : public FloatLayers<MultiplayerNetwork> {
 public:
  explicit MultiplayerLearner(const MultiplayerNetwork& start) : FloatLayers(start) {}
  explicit MultiplayerLearner(Random& random) : FloatLayers(random, 0.05F) {
    const Classic plain = Classic::plain();
    for (const Cell cell : star.cells) {
      weights().shortcuts[multiplayer_features::man_input(Army::one, Army::one, cell)] =
          static_cast<float>(150 - plain.cell_worth(Army::one, cell)) / one_move;
    }
  }

  void study(const MultiplayerSample& sample, Losses& losses) {
    const Position& position = sample.position;
    std::array<Pass, army_count> passes;
    std::array<float, army_count> errors{};
    int count = 0;
    widely_vectorised([&] {
      float total_error = 0;
      for (const Army viewer : position.seats()) {
        if (position.is_retired(viewer)) continue;
        Pass& pass = passes[count];
        describe(position, viewer, pass);
        total_error += errors[count++] = forward(pass) - sample.moves_to_go[viewer];
        if (viewer != position.mover() || sample.advice_count == 0) continue;
        judge_moves(pass, viewer, moves_of(position, {}, viewer), std::span(sample.advice).first(sample.advice_count),
                    losses, true);
      }
      const auto viewers = static_cast<float>(count);
      const float forgiven = count > 1 ? shared_error_discount * total_error / viewers : 0;
      for (int viewer = 0; viewer < count; ++viewer) {
        losses.squared_error += errors[viewer] * errors[viewer] * one_move * one_move / viewers;
        backward(passes[viewer], errors[viewer] - forgiven);
      }
    });
    ++losses.samples;
  }

 private:
  static void describe(const Position& position, Army viewer, Pass& pass) {
    for (const Army army : position.seats()) {
      for (const Cell cell : position.men(army)) pass.add(multiplayer_features::man_input(viewer, army, cell));
    }
    for (const int input : multiplayer_features::SurveyInputs(position, {}, viewer)) pass.add(input);
    pass.score_output = multiplayer_features::score_output(position, viewer);
  }
};

// The latest samples.
class Memory {
 public:
  void add(const MultiplayerSample& sample) {
    if (samples_.size() < remembered_samples) samples_.emplace_back();
    samples_[added_++ % remembered_samples] = sample;
  }
  const MultiplayerSample& any(Random& random) const { return samples_[random.below(samples_.size())]; }
  std::uint64_t added() const { return added_; }

 private:
  std::vector<MultiplayerSample> samples_;
  std::uint64_t added_ = 0;
};

}  // namespace

void run_multiplayer_training(const MultiplayerOptions& options) {
  Random random(options.seed);
  MultiplayerLearner learner =
      options.start.empty() ? MultiplayerLearner(random) : MultiplayerLearner(*MultiplayerNetwork::load(options.start));
  const auto save = [&] { write_file_atomically(to_path(options.output), learner.quantised()->to_bytes()); };
  // Finds out now, and not after the games, if the file cannot be written.
  if (!std::filesystem::exists(to_path(options.output))) save();
  ProgressLine progress;
  Memory memory;
  Losses losses;
  std::uint64_t studied = 0;
  for (std::uint64_t games = 0; games < options.games;) {
    const auto network = learner.quantised();
    const float rate = yueqi::training::cosine_rate(options.learning_rate,
                                                    static_cast<double>(games) / static_cast<double>(options.games));
    for (const std::uint64_t end = std::min(games + games_a_round, options.games); games < end; ++games) {
      for (const MultiplayerSample& sample : play_multiplayer_game(*network, options.lambda, random))
        memory.add(sample);
    }
    while (studied < memory.added()) {
      learner.study(memory.any(random), losses);
      if (++studied % multiplayer_batch_size == 0) learner.step(rate);
    }
    progress.show(formatted("{} of {} games", games, options.games));
    if (games % games_a_report != 0 && games < options.games && !interrupted()) continue;
    save();
    progress.clear();
    std::cout << formatted("{} games, {} positions: {}\n", games, studied, losses.text()) << std::flush;
    losses = {};
    if (interrupted()) return;
  }
}

}  // namespace yueqi::checkers::training

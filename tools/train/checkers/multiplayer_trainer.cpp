#include <iostream>

#include "engine/base/error.h"
#include "engine/base/format.h"
#include "tools/console/progress.h"
#include "tools/train/checkers/commands.h"
#include "tools/train/checkers/multiplayer_games.h"
#include "tools/train/unfinished.h"

namespace yueqi::checkers::training {
namespace {

constexpr std::uint64_t games_a_round = 32;  // between two updates of the network that plays
constexpr std::uint64_t games_a_report = 125 * games_a_round;
constexpr std::size_t remembered_samples = 120'000;
constexpr std::size_t multiplayer_batch_size = 512;
// An error that all armies share changes no lead, so this much of it is forgiven.
constexpr float shared_error_discount = 0.7F;
// A careless army's future is mostly luck, so its errors pull this much as hard.
constexpr float careless_weight = 0.15F;

class MultiplayerLearner : public FloatLayers<MultiplayerLayers> {
 public:
  explicit MultiplayerLearner(const MultiplayerLayers& start) : FloatLayers(start) {}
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
    std::array<bool, army_count> is_careful{};
    int count = 0;
    widely_vectorised([&] {
      float total_error = 0;
      float careful = 0;
      for (const Army viewer : position.seats()) {
        const bool is_unnoticed = is_among(viewer, sample.careless) && sample.habits[viewer] == Habit::careful;
        if (position.is_retired(viewer) || is_unnoticed) continue;
        Pass& pass = passes[count];
        describe(sample, viewer, pass);
        errors[count] = forward(pass) - sample.moves_to_go[viewer];
        is_careful[count] = sample.habits[viewer] == Habit::careful;
        total_error += is_careful[count] ? std::clamp(errors[count], -3.0F, 3.0F) : 0;
        careful += is_careful[count++] ? 1 : 0;
        if (viewer != position.mover() || sample.advice_count == 0) continue;
        judge_moves(pass, viewer, moves_of(position, sample.rules, viewer),
                    std::span(sample.advice).first(sample.advice_count), losses, true);
      }
      const float forgiven = careful > 1 ? shared_error_discount * total_error / careful : 0;
      for (int viewer = 0; viewer < count; ++viewer) {
        const float error = errors[viewer];
        if (is_careful[viewer]) losses.squared_error += error * error * one_move * one_move / careful;
        backward(passes[viewer],
                 is_careful[viewer] ? error - forgiven : careless_weight * std::clamp(error, -3.0F, 3.0F));
      }
    });
    ++losses.samples;
  }

 private:
  static void describe(const MultiplayerSample& sample, Army viewer, Pass& pass) {
    const Position& position = sample.position;
    multiplayer_features::add_table_inputs(position, sample.rules, sample.habits, viewer,
                                           [&](int input) { pass.add(input); });
    for (const int input : multiplayer_features::SurveyInputs(position, sample.rules, viewer)) pass.add(input);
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
  const auto slot =
      static_cast<std::size_t>(std::ranges::find(table_kind_names, options.table) - table_kind_names.begin());
  if (slot == table_kind_names.size())
    fail("a table is careful, careless, teams or long-hops, not {}", quote(options.table));
  const auto kind = static_cast<TableKind>(slot);
  const auto network = std::make_unique<MultiplayerNetwork>(
      *(options.start.empty() ? MultiplayerNetwork::embedded() : MultiplayerNetwork::load(options.start)));
  MultiplayerLayers& layers = network->by_kind[slot];
  MultiplayerLearner learner = options.start.empty() ? MultiplayerLearner(random) : MultiplayerLearner(layers);
  layers = *learner.quantised();
  // Finds out now, and not after the games, if the file cannot be written.
  write_work(options.output, network->to_bytes(), false);
  ProgressLine progress;
  Memory memory;
  Losses losses;
  std::uint64_t studied = 0;
  for (std::uint64_t games = 0; games < options.games;) {
    const float rate = yueqi::training::cosine_rate(options.learning_rate,
                                                    static_cast<double>(games) / static_cast<double>(options.games));
    for (const std::uint64_t end = std::min(games + games_a_round, options.games); games < end; ++games) {
      for (const MultiplayerSample& sample : play_multiplayer_game(*network, kind, options.lambda, random)) {
        if (kind_of_table(sample.position, sample.rules, sample.habits) == kind) memory.add(sample);
      }
    }
    while (studied < memory.added()) {
      learner.study(memory.any(random), losses);
      if (++studied % multiplayer_batch_size == 0) learner.step(rate);
    }
    layers = *learner.quantised();
    progress.show(formatted("{} of {} games", games, options.games));
    if (games % games_a_report != 0 && games < options.games && !interrupted()) continue;
    write_work(options.output, network->to_bytes(), games == options.games);
    progress.clear();
    std::cout << formatted("{} games, {} positions: {}\n", games, studied, losses.text()) << std::flush;
    losses = {};
    if (interrupted()) return;
  }
}

}  // namespace yueqi::checkers::training

#include <iostream>

#include "engine/base/format.h"
#include "tools/console/progress.h"
#include "tools/train/checkers/commands.h"
#include "tools/train/checkers/contestant.h"
#include "tools/train/checkers/learner.h"
#include "tools/train/unfinished.h"

namespace yueqi::checkers::training {
namespace {

constexpr std::size_t batch_size = 512;
constexpr std::size_t most_held_out = 20'000;

Losses run_epoch(Learner& learner, std::vector<Sample>& samples, int epoch, const TrainOptions& options,
                 Random& random) {
  ProgressLine progress;
  Losses losses;
  random.shuffle(samples);
  for (std::size_t done = 1; done <= samples.size(); ++done) {
    const Sample& sample = samples[done - 1];
    learner.study(random.below(2) == 0 ? sample : sample.mirrored(), losses);
    if (done % batch_size != 0 && done != samples.size()) continue;
    const double part =
        (epoch + static_cast<double>(done) / static_cast<double>(samples.size() + batch_size)) / options.epochs;
    learner.step(yueqi::training::cosine_rate(options.learning_rate, part));
    progress.show(formatted("epoch {}: {} of {} positions", epoch + 1, done, samples.size()));
  }
  return losses;
}

}  // namespace

void run_training(const TrainOptions& options) {
  std::vector<Sample> samples = load_samples(options.files, options.lambda);
  // The last games are held out whole, since positions of one game give each other away.
  const auto first_held_out = samples.end() - std::min(samples.size() / 20, most_held_out);
  const std::vector<Sample> held_out(first_held_out, samples.end());
  samples.erase(first_held_out, samples.end());

  Random random(options.seed);
  Learner learner = options.start.empty() ? Learner(random) : Learner(*Network::load(options.start));
  for (int epoch = 0; epoch < options.epochs && !interrupted(); ++epoch) {
    const Losses trained = run_epoch(learner, samples, epoch, options, random);
    Losses tested;
    for (const Sample& sample : held_out) learner.test(sample, tested);
    write_work(options.output, learner.quantised()->to_bytes(), epoch + 1 == options.epochs);
    std::cout << formatted("epoch {}: {}; held out: {}\n", epoch + 1, trained.text(), tested.text()) << std::flush;
  }
}

}  // namespace yueqi::checkers::training

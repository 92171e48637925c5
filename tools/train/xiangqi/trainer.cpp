#include "tools/train/xiangqi/trainer.h"

#include <numeric>

#include "engine/base/bytes.h"
#include "engine/base/files.h"
#include "engine/base/thread_pool.h"
#include "engine/search/search_control.h"
#include "engine/simd/vectorised.h"
#include "engine/xiangqi/search/evaluator.h"
#include "tools/console/progress.h"
#include "tools/train/xiangqi/checkpoint.h"
#include "tools/train/xiangqi/float_network.h"

namespace yueqi::training {
namespace {

constexpr std::size_t batch_size = 4096;
constexpr double largest_quantisation_error = 20;

class Trainer {
 public:
  Trainer(const TrainOptions& options, const Dataset& dataset, FloatNetwork& network)
      : options_(options),
        dataset_(dataset),
        network_(network),
        adam_(network.parameters().size()),
        pool_(options.threads),
        gradients_(options.threads, AlignedVector<float>(network.parameters().size())) {}

  Adam& adam() { return adam_; }

  // The mean training loss; none if interrupted.
  std::optional<double> run_epoch(int epoch) {
    std::vector<std::uint32_t> order(dataset_.training.size());
    std::iota(order.begin(), order.end(), 0);
    Random(options_.seed * 1000 + epoch).shuffle(order);

    ProgressLine progress;
    double loss = 0;
    for (std::size_t done = 0; done < order.size(); done += batch_size) {
      if (interrupted()) return std::nullopt;
      const double share = static_cast<double>(done) / static_cast<double>(order.size());
      const double of_run = (epoch + share) / options_.epochs;
      loss += run_batch(std::span(order).subspan(done, std::min(batch_size, order.size() - done)),
                        cosine_rate(options_.rate, of_run));
      if (of_run > 0.7) network_.round_output_weights();
      progress.show(formatted("epoch {} of {}: {:.0f}%", epoch + 1, options_.epochs, 100 * share));
    }
    return loss / static_cast<double>(order.size());
  }

 private:
  double run_batch(std::span<const std::uint32_t> batch, float rate) {
    std::vector<double> losses(gradients_.size());
    pool_.run([&](int thread) {
      std::vector<Sample> samples;
      for (std::size_t at = thread; at < batch.size(); at += losses.size()) {
        samples.push_back(dataset_.training[batch[at]]);
      }
      losses[thread] = network_.learn(samples, gradients_[thread]);
    });
    for (auto& part : std::span(gradients_).subspan(1)) {
      for (std::size_t at = 0; at < part.size(); ++at) gradients_[0][at] += std::exchange(part[at], 0);
    }
    vectorised([&] { adam_.step(network_.parameters(), gradients_[0], rate); });
    network_.decay_and_clip(rate * static_cast<float>(options_.decay));
    return std::reduce(losses.begin(), losses.end());
  }

  const TrainOptions& options_;
  const Dataset& dataset_;
  FloatNetwork& network_;
  Adam adam_;
  ThreadPool pool_;
  std::vector<AlignedVector<float>> gradients_;
};

double held_out_loss(const FloatNetwork& network, const Dataset& dataset) {
  double loss = 0;
  for (const Sample& sample : dataset.held_out) loss += std::pow(sigmoid(network.logit(sample)) - sample.target, 2);
  return loss / static_cast<double>(dataset.held_out.size());
}

// The mean distance, in score points, between the engine's own inference and the float network.
double quantisation_error(const FloatNetwork& network, const Dataset& dataset) {
  xiangqi::Evaluator evaluator(std::make_shared<xiangqi::Network>(network.quantised()));
  double distance = 0;
  for (const Sample& sample : dataset.held_out) {
    const xiangqi::Position position = sample.position();
    evaluator.reset(position);
    distance +=
        std::abs(evaluator.evaluate(position) - 1.0 * network.logit(sample) * xiangqi::Network::score_per_logit);
  }
  return distance / static_cast<double>(dataset.held_out.size());
}

RunIdentity identify(const TrainOptions& options, const Dataset& dataset, const FloatNetwork& start) {
  const Labelling& labelling = options.labelling;
  const bool plain = !start.shape().sees_relations && labelling.lookahead == 0;
  const std::string text =
      formatted("{} {} {} {} {} {} {}", dataset.fingerprint, options.epochs, options.rate, options.decay,
                labelling.result_share, options.seed, checksum(to_bytes(start.quantised())));
  return {checksum(plain ? text : formatted("{} {}", text, labelling.lookahead)), plain};
}

}  // namespace

bool run_training(TrainOptions options, std::ostream& log) {
  const auto checkpoint = to_path(options.output + ".checkpoint");
  if (exists(checkpoint) && is_plain_checkpoint(checkpoint)) {
    log << "the checkpoint's run has no relations and no lookahead, and goes on without them\n";
    options.shape.sees_relations = false;
    options.labelling.lookahead = 0;
  }
  Random random(options.seed);
  FloatNetwork network = options.start_from.empty() ? FloatNetwork(options.shape, random)
                                                    : FloatNetwork(*xiangqi::load_network(options.start_from));
  const Dataset dataset = load_dataset(options.shards, options.labelling, log);
  const RunIdentity run = identify(options, dataset, network);
  Trainer trainer(options, dataset, network);

  int epoch = 0;
  if (exists(checkpoint)) {
    epoch = load_checkpoint(checkpoint, run, network.parameters(), trainer.adam());
    log << formatted("resuming after epoch {}\n", epoch);
  }
  while (epoch < options.epochs) {
    const SearchControl stopwatch;
    const auto loss = trainer.run_epoch(epoch);
    if (!loss) return false;
    save_checkpoint(checkpoint, run, ++epoch, network.parameters(), trainer.adam());
    log << formatted("epoch {} of {}: training loss {:.6f}, held-out loss {:.6f}, {} ms\n", epoch, options.epochs,
                     *loss, held_out_loss(network, dataset), stopwatch.elapsed().count())
        << std::flush;
  }

  const double error = quantisation_error(network, dataset);
  if (!(error <= largest_quantisation_error)) fail("the quantised network is {:.1f} points off the float one", error);
  write_file_atomically(to_path(options.output), to_bytes(network.quantised()));
  remove(checkpoint);
  log << formatted("wrote {}: {} training positions; quantisation moves a score by {:.1f} points on average\n",
                   options.output, dataset.training.size(), error);
  return true;
}

}  // namespace yueqi::training

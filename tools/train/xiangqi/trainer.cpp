#include "tools/train/xiangqi/trainer.h"

#include <numeric>
#include <optional>
#include <ostream>

#include "engine/base/bytes.h"
#include "engine/base/files.h"
#include "engine/search/search_control.h"
#include "engine/xiangqi/search/evaluator.h"
#include "tools/console/progress.h"
#include "tools/train/xiangqi/checkpoint.h"
#include "tools/train/xiangqi/optimiser.h"

namespace yueqi::training {
namespace {

constexpr double largest_quantisation_error = 20;

class Trainer {
 public:
  Trainer(const TrainOptions& options, const Corpus& corpus, FloatNetwork& network, Adam& adam, ThreadPool& pool)
      : options_(options), corpus_(corpus), network_(network), optimiser_(network, adam, pool, options.loss) {}

  // Goes on with the epoch that `progress` is in, and calls `save` between windows. Returns the mean training loss;
  // none if interrupted.
  std::optional<double> finish_epoch(RunProgress& progress, const std::function<void()>& save) {
    const std::uint64_t seed = options_.seed * 1000 + progress.epochs;
    const auto windows = corpus_.windows(seed, options_.window);
    ProgressLine line;
    double loss = 0;
    std::uint64_t learned = 0;
    while (progress.windows < windows.size()) {
      corpus_.read(windows[progress.windows], samples_);
      std::vector<std::uint32_t> order((samples_.size() + Optimiser::run_length - 1) / Optimiser::run_length);
      std::iota(order.begin(), order.end(), 0);
      Random(seed + (std::uint64_t{progress.windows} << 32)).shuffle(order);
      for (std::size_t done = 0; done < order.size(); done += runs_per_batch()) {
        if (interrupted()) return std::nullopt;
        const double share = (progress.windows + static_cast<double>(done) / static_cast<double>(order.size())) /
                             static_cast<double>(windows.size());
        const double of_run = (progress.epochs + share) / options_.epochs;
        loss += optimiser_.find_gradient(
            samples_, std::span(order).subspan(done, std::min(runs_per_batch(), order.size() - done)));
        optimiser_.step(cosine_rate(options_.rate, of_run), static_cast<float>(options_.decay));
        if (of_run > (network_.shape().is_layered() ? 0.9 : 0.7)) network_.round_later_layers();
        line.show(formatted("epoch {} of {}: {:.0f}%", progress.epochs + 1, options_.epochs, 100 * share));
      }
      learned += samples_.size();
      if (++progress.windows < windows.size()) save();
    }
    progress = {progress.epochs + 1, 0};
    return loss / static_cast<double>(learned);
  }

  double held_out_loss() {
    const std::vector<Sample>& samples = corpus_.held_out();
    const std::vector<float> logits = optimiser_.logits(samples);
    double loss = 0;
    for (std::size_t at = 0; at < samples.size(); ++at) loss += std::pow(sigmoid(logits[at]) - samples[at].target, 2);
    return loss / static_cast<double>(samples.size());
  }

  // The mean distance, in score points, between the engine's own inference and the float network.
  double quantisation_error() {
    const auto samples = std::span(corpus_.held_out()).first(std::min<std::size_t>(corpus_.held_out().size(), 50'000));
    const std::vector<float> logits = optimiser_.logits(samples);
    xiangqi::Evaluator evaluator(std::make_shared<xiangqi::Network>(network_.quantised()));
    double distance = 0;
    for (std::size_t at = 0; at < samples.size(); ++at) {
      const xiangqi::Position position = samples[at].position();
      evaluator.reset(position);
      distance += std::abs(evaluator.evaluate(position) - 1.0 * logits[at] * xiangqi::Network::score_per_logit);
    }
    return distance / static_cast<double>(samples.size());
  }

 private:
  // A step costs time for each row that it moves, and a layered network's rows are many and long.
  std::size_t runs_per_batch() const {
    const xiangqi::NetworkShape& shape = network_.shape();
    return (shape.guides ? 16384 : shape.is_layered() ? 8192 : 4096) / Optimiser::run_length;
  }

  const TrainOptions& options_;
  const Corpus& corpus_;
  FloatNetwork& network_;
  Optimiser optimiser_;
  std::vector<Sample> samples_;
};

RunIdentity identify(const TrainOptions& options, const Corpus& corpus, const FloatNetwork& start) {
  const Labelling& labelling = options.labelling;
  const bool plain = !start.shape().sees_threats && labelling.lookahead == 0;
  const std::string text =
      formatted("{} {} {} {} {} {} {}", corpus.fingerprint(), options.epochs, options.rate, options.decay,
                labelling.result_share, options.seed, checksum(to_bytes(start.quantised())));
  const char* loss = options.loss == Loss::robust ? " robust" : "";
  return {checksum((plain ? text : formatted("{} {}", text, labelling.lookahead)) + loss), plain};
}

}  // namespace

bool run_training(TrainOptions options, std::ostream& log) {
  const auto state_file = to_path(options.output + ".checkpoint");
  std::optional<Checkpoint> checkpoint;
  if (exists(state_file)) checkpoint.emplace(state_file);
  if (checkpoint && checkpoint->is_plain()) {
    log << "the checkpoint's run has no relations and no lookahead, and goes on without them\n";
    options.shape.sees_threats = false;
    options.shape.threat_width = 0;
    options.shape.guides = false;
    options.labelling.lookahead = 0;
  }
  Random random(options.seed);
  const auto start = options.start_from.empty() ? nullptr : xiangqi::load_network(options.start_from);
  FloatNetwork network = start ? FloatNetwork(*start) : FloatNetwork(options.shape, random);
  if (options.shape.guides) network = network.with_guides();
  ThreadPool pool(options.threads);
  LabelShift shift;
  if (!options.deep.shards.empty()) shift = fit_shift(options.deep, start, pool, log);
  const Corpus corpus(options.shards, options.labelling, pool, log, std::move(shift), {start, options.anchor});
  const RunIdentity run = identify(options, corpus, network);

  Adam adam(network.parameters().size());
  RunProgress progress;
  if (checkpoint) {
    progress = checkpoint->restore(run, network.parameters(), adam);
    checkpoint.reset();
    log << formatted("resuming after epoch {}\n", progress.epochs);
  }
  Trainer trainer(options, corpus, network, adam, pool);
  const auto save = [&] { save_checkpoint(state_file, run, progress, network.parameters(), adam); };
  while (std::cmp_less(progress.epochs, options.epochs)) {
    const SearchControl stopwatch;
    const auto loss = trainer.finish_epoch(progress, save);
    if (!loss) return false;
    save();
    log << formatted("epoch {} of {}: training loss {:.6f}, held-out loss {:.6f}, {} ms\n", progress.epochs,
                     options.epochs, *loss, trainer.held_out_loss(), stopwatch.elapsed().count())
        << std::flush;
  }

  const double error = trainer.quantisation_error();
  if (!(error <= largest_quantisation_error)) fail("the quantised network is {:.1f} points off the float one", error);
  write_file_atomically(to_path(options.output), to_bytes(network.quantised()));
  remove(state_file);
  log << formatted("wrote {}: {} training positions; quantisation moves a score by {:.1f} points on average\n",
                   options.output, corpus.size(), error);
  return true;
}

}  // namespace yueqi::training

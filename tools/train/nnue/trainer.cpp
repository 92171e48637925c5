#include "tools/train/nnue/trainer.h"

#include <numeric>
#include <optional>
#include <ostream>

#include "engine/base/bytes.h"
#include "engine/base/files.h"
#include "engine/search/search_control.h"
#include "engine/xiangqi/search/evaluator.h"
#include "tools/console/progress.h"
#include "tools/train/nnue/checkpoint.h"
#include "tools/train/nnue/optimiser.h"

namespace yueqi::training {
namespace {

constexpr double largest_quantisation_error = 20;
// A step costs time for each row that it moves, and the rows are many and long.
constexpr std::size_t runs_per_batch = 16384 / Optimiser::run_length;

class Trainer {
 public:
  Trainer(const TrainOptions& options, const Corpus& corpus, FloatNetwork& network, Adam& adam, ThreadPool& pool)
      : options_(options), corpus_(corpus), network_(network), optimiser_(network, adam, pool, options.objective) {}

  // Goes on with the epoch that `progress` is in, and calls `save` between windows. Returns the mean training loss;
  // none if interrupted.
  std::optional<double> finish_epoch(Checkpoint& progress, const std::function<void()>& save) {
    const std::uint64_t seed = options_.seed * 1000 + progress.epochs;
    const auto windows = corpus_.windows(seed, options_.window);
    ProgressLine line;
    double loss = 0;
    std::uint64_t learned = 0;
    while (progress.windows < windows.size()) {
      corpus_.read(windows[progress.windows], samples_, options_.relabels() ? playable_network() : nullptr);
      std::vector<std::uint32_t> order((samples_.size() + Optimiser::run_length - 1) / Optimiser::run_length);
      std::iota(order.begin(), order.end(), 0);
      Random(seed + (std::uint64_t{progress.windows} << 32)).shuffle(order);
      for (std::size_t done = 0; done < order.size(); done += runs_per_batch) {
        if (interrupted()) return std::nullopt;
        const double share = (progress.windows + static_cast<double>(done) / static_cast<double>(order.size())) /
                             static_cast<double>(windows.size());
        const double of_run = (progress.epochs + share) / options_.epochs;
        loss += optimiser_.find_gradient(samples_,
                                         std::span(order).subspan(done, std::min(runs_per_batch, order.size() - done)));
        optimiser_.step(cosine_rate(options_.rate, of_run), static_cast<float>(options_.decay));
        if (of_run > 0.9) network_.round_later_layers();
        line.show(formatted("epoch {} of {}: {:.0f}%", progress.epochs + 1, options_.epochs, 100 * share));
      }
      learned += samples_.size();
      if (++progress.windows < windows.size()) save();
    }
    ++progress.epochs;
    progress.windows = 0;
    return loss / static_cast<double>(learned);
  }

  double held_out_loss() {
    const std::vector<Sample>& samples = corpus_.held_out();
    const std::vector<float> logits = optimiser_.logits(samples);
    double loss = 0;
    for (std::size_t at = 0; at < samples.size(); ++at)
      loss += std::pow(expected_from_output(logits[at]) - samples[at].target, 2);
    return loss / static_cast<double>(samples.size());
  }

  // The mean distance, in score points, between the engine's own inference and the float network.
  double quantisation_error() {
    const auto samples = std::span(corpus_.held_out()).first(std::min<std::size_t>(corpus_.held_out().size(), 50'000));
    const std::vector<float> logits = optimiser_.logits(samples);
    xiangqi::Evaluator evaluator(playable_network());
    double distance = 0;
    for (std::size_t at = 0; at < samples.size(); ++at) {
      distance +=
          std::abs(evaluator.evaluate(samples[at].position()) - 1.0 * logits[at] * xiangqi::Network::score_per_logit);
    }
    return distance / static_cast<double>(samples.size());
  }

 private:
  std::shared_ptr<const xiangqi::Network> playable_network() const {
    return std::make_shared<xiangqi::Network>(network_.quantised());
  }

  const TrainOptions& options_;
  const Corpus& corpus_;
  FloatNetwork& network_;
  Optimiser optimiser_;
  std::vector<Sample> samples_;
};

std::uint64_t digest_of(const TrainOptions& options, const Corpus& corpus, const FloatNetwork& start) {
  const Labelling& labelling = options.labelling;
  return checksum(formatted("{} {} {} {} {} {} {} {} {} {} {} {}", corpus.fingerprint(), options.epochs, options.rate,
                            options.relabels(), options.decay, labelling.result_share, labelling.lambda,
                            labelling.anchor, options.seed, options.objective.loss == Loss::robust,
                            options.objective.trains_heads, checksum(to_bytes(start.quantised()))));
}

// None if there is no such file, or if an older trainer wrote it. Its network is then saved beside it.
std::optional<Checkpoint> open_checkpoint(const std::filesystem::path& file, std::ostream& log) {
  if (!exists(file)) return std::nullopt;
  return parse_file(file, Checkpoint::largest_file, [&](std::string_view bytes) -> std::optional<Checkpoint> {
    Checkpoint checkpoint = parse_checkpoint(bytes);
    if (checkpoint.version == Checkpoint::newest_version) return checkpoint;
    const std::string network = path_text(file) + ".yqnn";
    write_file_atomically(to_path(network), recovered_network(checkpoint));
    log << formatted(
        "{} is of a run that this version cannot go on with; its network is now {}, and training starts anew\n",
        path_text(file), network);
    return std::nullopt;
  });
}

}  // namespace

FloatNetwork starting_network(const TrainOptions& options) {
  Random random(options.seed);
  if (options.start_from.empty()) return {options.shape.over({}), random};
  const FloatNetwork old(*load_trainable_network(options.start_from));
  try {
    return grown(old, options.shape.over(old.shape()), random);
  } catch (const Error& error) {
    fail("{}: {}", options.start_from, error);
  }
}

bool run_training(TrainOptions options, std::ostream& log) {
  const auto state_file = to_path(options.output + ".checkpoint");
  std::optional<Checkpoint> saved = open_checkpoint(state_file, log);
  FloatNetwork network = starting_network(options);
  if (options.labelling.anchor > 0) options.labelling.anchor_network = xiangqi::load_network(options.start_from);
  ThreadPool pool(options.threads);
  const Corpus corpus(options.shards, options.labelling, pool, log);

  Checkpoint progress{.digest = digest_of(options, corpus, network), .adam = Adam(network.parameters().size())};
  if (saved) {
    if (saved->digest != progress.digest || saved->parameters.size() != network.parameters().size())
      fail("{} belongs to a run with other data or options; delete it to start afresh", path_text(state_file));
    progress = std::move(*saved);
    std::ranges::copy(std::exchange(progress.parameters, {}), network.parameters().begin());
    log << formatted("resuming after epoch {}\n", progress.epochs);
  }
  Trainer trainer(options, corpus, network, progress.adam, pool);
  const auto save = [&] { write_file_atomically(state_file, checkpoint_bytes(progress, network.parameters())); };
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

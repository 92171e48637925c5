#include "tools/train/xiangqi/shift_fit.h"

#include <functional>
#include <numeric>
#include <ostream>

#include "engine/base/bytes.h"
#include "engine/base/error.h"
#include "tools/train/xiangqi/labels.h"
#include "tools/train/xiangqi/settling.h"

namespace yueqi::training {
namespace {

using Numbers = ShiftWeights;

bool is_still_open(float logit) { return std::abs(logit) <= 2.5F; }

// From every so many games, which is plenty for a mean and a spread.
UnitNorms norms_in(const std::vector<std::filesystem::path>& files,
                   const std::shared_ptr<const xiangqi::Network>& network) {
  constexpr std::uint64_t every = 8;
  UnitReader reader(network);
  std::uint64_t games = 0;
  for (const auto& file : files) {
    read_shard(file, [&](const PlayedGame& game) {
      if (games++ % every != 0) return;
      std::vector<Sample> samples;
      add_samples(game, {}, xiangqi::Network::score_per_logit, samples);
      for (const Sample& sample : samples) {
        if (is_still_open(reader.turn_to(sample.position()))) reader.note();
      }
    });
  }
  return reader.norms();
}

class ShiftFit {
 public:
  ShiftFit(const std::shared_ptr<const xiangqi::Network>& network, const UnitNorms& norms, ThreadPool& pool)
      : settler_(network), reader_(network), norms_(norms), pool_(pool) {}

  std::size_t positions() const { return positions_; }

  void add(const PlayedGame& game) {
    std::vector<Sample> samples;
    add_samples(game, {.result_share = 0.02, .lookahead = lookahead, .settles = true},
                xiangqi::Network::score_per_logit, samples);
    settler_.settle(samples);
    if (samples.empty()) return;
    const auto is_reds = [](const Sample& sample) { return sample.side_to_move == xiangqi::Side::red; };
    float outlook = is_reds(samples.back()) ? samples.back().target : 1 - samples.back().target;
    Line& line = lines_.emplace_back();
    for (std::size_t at = samples.size(); at-- > 0;) {
      const xiangqi::Position position = samples[at].position();
      const float logit = reader_.turn_to(position);
      if (is_still_open(logit)) {
        const UnitReadings readings = reader_.readings(norms_);
        // Where the network is in doubt, what follows is mostly luck.
        const float calm = std::exp(0.25F * static_cast<float>(2 - readings.doubt));
        const float expected = sigmoid(logit);
        const float error = outlook - expected;
        const float slope = expected * (1 - expected);
        line.push_back({ShiftInputs(position, logit, readings), position.pieces(), logit, calm * slope, error / slope});
        along_scores_ += error * logit;
        scores_ += slope * logit * logit;
      }
      outlook = std::lerp(sigmoid(logit), outlook, lookahead);
    }
    line.shrink_to_fit();
    positions_ += line.size();
  }

  // Conjugate gradients, with each weight's step scaled by how often it counts.
  Numbers solve() const {
    constexpr int steps = 14;
    Numbers weights(ShiftInputs::weight_count);
    const auto dot = [](const Numbers& first, const Numbers& second) {
      return std::inner_product(first.begin(), first.end(), second.begin(), 0.0);
    };
    const Numbers counts = summed([](const Line& line, Numbers& part) {
      for (const Point& point : line) point.inputs.add_squares_to(part, point.weight);
    });
    Numbers slopes = gradient(weights, 1);
    Numbers scaled(weights.size());
    Numbers way(weights.size());
    double last_size = 1;
    for (int step = 0; step < steps; ++step) {
      for (std::size_t at = 0; at < way.size(); ++at) scaled[at] = slopes[at] / (counts[at] + ridge(at));
      const double size = dot(slopes, scaled);
      if (size < 1e-12) break;
      const auto kept = static_cast<float>(size / std::exchange(last_size, size));
      for (std::size_t at = 0; at < way.size(); ++at) way[at] = kept * way[at] - scaled[at];
      const Numbers bend = gradient(way, 0);
      const auto length = static_cast<float>(size / dot(way, bend));
      for (std::size_t at = 0; at < way.size(); ++at) {
        weights[at] += length * way[at];
        slopes[at] += length * bend[at];
      }
    }
    return weights;
  }

  // The root of the mean square, in logits.
  double usual_size(const Numbers& weights) const {
    double squares = 0;
    for (const Line& line : lines_) {
      for (const Point& point : line) squares += std::pow(point.inputs.weighed(weights), 2);
    }
    return std::sqrt(squares / static_cast<double>(positions_));
  }

 private:
  // Looking further, or taking a first shift into the later scores, adds more noise than it finds.
  static constexpr float lookahead = 0.88F;
  // What the square of the shift's change by a quiet move costs. A search feels noise in that change far more than an
  // error that lasts.
  static constexpr float steadiness = 2;

  // What a weight's square costs.
  static float ridge(std::size_t weight) { return 40'000 / ShiftInputs::usual_square(weight); }

  // All for Red.
  struct Point {
    ShiftInputs inputs;
    xiangqi::PieceSet pieces;
    float logit;
    float weight;  // in the fit
    float lack;    // what the logit lacks to foresee the network's later scores
  };
  using Line = std::vector<Point>;  // a game's, the last first

  // The sum of what `work` adds for each line.
  template <typename Work>
  Numbers summed(const Work& work) const {
    std::vector<Numbers> parts(pool_.size(), Numbers(ShiftInputs::weight_count));
    pool_.run([&](int part) {
      for (std::size_t at = part; at < lines_.size(); at += parts.size()) work(lines_[at], parts[part]);
    });
    for (std::size_t part = 1; part < parts.size(); ++part)
      std::ranges::transform(parts[0], parts[part], parts[0].begin(), std::plus{});
    return parts[0];
  }

  // The gradient of half the cost at `weights`, with the goals taken so many times.
  Numbers gradient(const Numbers& weights, float goals) const {
    // Better players make more of any lead, but to stretch every score would only upset the search's margins.
    const auto stretch = static_cast<float>(along_scores_ / scores_);
    Numbers sums = summed([&](const Line& line, Numbers& part) {
      std::vector<float> pulls(line.size());
      float last_shift = 0;
      for (std::size_t at = 0; at < line.size(); ++at) {
        const float shift = line[at].inputs.weighed(weights);
        const float goal = line[at].lack - stretch * line[at].logit;
        pulls[at] = line[at].weight * (shift - goals * goal);
        if (at > 0 && line[at].pieces == line[at - 1].pieces) {
          const float pull = steadiness * line[at].weight * (shift - last_shift);
          pulls[at] += pull;
          pulls[at - 1] -= pull;
        }
        last_shift = shift;
      }
      for (std::size_t at = 0; at < line.size(); ++at) line[at].inputs.add_to(part, pulls[at]);
    });
    for (std::size_t at = 0; at < sums.size(); ++at) sums[at] += ridge(at) * weights[at];
    return sums;
  }

  Settler settler_;
  UnitReader reader_;
  UnitNorms norms_;
  ThreadPool& pool_;
  std::vector<Line> lines_;
  std::size_t positions_ = 0;
  double along_scores_ = 0;
  double scores_ = 1e-9;
};

}  // namespace

LabelShift fit_shift(const DeepGames& games, const std::shared_ptr<const xiangqi::Network>& network, ThreadPool& pool,
                     std::ostream& log) {
  const auto files = find_shards(games.shards);
  const UnitNorms norms = norms_in(files, network);
  ShiftFit fit(network, norms, pool);
  std::uint64_t fingerprint = checksum(formatted("{}", games.weight));
  for (const auto& file : files) {
    read_shard(file, [&](const PlayedGame& game) {
      fit.add(game);
      fingerprint = fingerprint * 31 + game.fingerprint();
      if (fit.positions() > DeepGames::most_positions)
        fail("the deep games have over {} positions; give only the newest", DeepGames::most_positions);
    });
  }
  if (fit.positions() == 0) fail("the deep games have no quiet position that is still open");
  LabelShift shift{fit.solve(), fingerprint, network, norms};
  for (float& weight : shift.weights) weight *= static_cast<float>(games.weight);
  log << formatted("{} positions of deep games shift the labels by about {:.0f} points\n", fit.positions(),
                   fit.usual_size(shift.weights) * xiangqi::Network::score_per_logit);
  return shift;
}

}  // namespace yueqi::training

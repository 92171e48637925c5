#include "tools/train/xiangqi/shift_fit.h"

#include <functional>
#include <numeric>
#include <ostream>

#include "engine/base/bytes.h"
#include "engine/base/error.h"
#include "engine/xiangqi/search/evaluator.h"
#include "tools/train/xiangqi/labels.h"

namespace yueqi::training {
namespace {

using Numbers = ShiftWeights;

class ShiftFit {
 public:
  ShiftFit(const std::shared_ptr<const xiangqi::Network>& network, ThreadPool& pool)
      : evaluator_(network), pool_(pool) {}

  std::size_t positions() const { return positions_; }

  void add(const PlayedGame& game) {
    constexpr float lopsided = 2.5F;
    std::vector<Sample> samples;
    add_samples(game, {0.02, lookahead}, xiangqi::Network::score_per_logit, samples);
    if (samples.empty()) return;
    const auto is_reds = [](const Sample& sample) { return sample.side_to_move == xiangqi::Side::red; };
    float outlook = is_reds(samples.back()) ? samples.back().target : 1 - samples.back().target;
    Line& line = lines_.emplace_back();
    for (std::size_t at = samples.size(); at-- > 0;) {
      const xiangqi::Position position = samples[at].position();
      evaluator_.reset(position);
      const int score = evaluator_.evaluate(position) * (is_reds(samples[at]) ? 1 : -1);
      const float logit = static_cast<float>(score) / xiangqi::Network::score_per_logit;
      if (std::abs(logit) <= lopsided)
        line.push_back({ShiftInputs(position, logit), position.pieces(), logit, outlook});
      outlook = std::lerp(sigmoid(logit), outlook, lookahead);
    }
    line.shrink_to_fit();
    positions_ += line.size();
  }

  // Each round takes the last one's shift into the later scores, and so looks further ahead.
  Numbers solve() {
    constexpr int rounds = 4;
    Numbers weights(ShiftInputs::weight_count);
    for (int round = 0; round < rounds; ++round) {
      aim(weights);
      descend(weights, round == 0 ? 16 : 8);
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
  static constexpr float lookahead = 0.9F;
  // What a weight's square costs, and that of the shift's change by a quiet move. A search feels noise in that change
  // far more than an error that lasts.
  static constexpr float ridge = 12'000;
  static constexpr float steadiness = 5;

  // All for Red.
  struct Point {
    ShiftInputs inputs;
    xiangqi::PieceSet pieces;
    float logit;
    float outlook;    // by the network's later scores
    float slope = 0;  // of the expected result, which is also the point's weight in the fit
    float goal = 0;   // for the shift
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

  void aim(const Numbers& weights) {
    double along_scores = 0;
    double scores = 1e-9;
    for (Line& line : lines_) {
      std::optional<float> later_gain;
      for (Point& point : line) {
        const float shift = point.inputs.weighed(weights);
        const float expected = sigmoid(point.logit + shift);
        const float gain = expected - sigmoid(point.logit);
        const float error = point.outlook + later_gain.value_or(gain) - expected;
        later_gain = std::lerp(gain, later_gain.value_or(gain), lookahead);
        point.slope = std::max(expected * (1 - expected), 0.01F);
        point.goal = shift + error / point.slope;
        along_scores += error * point.logit;
        scores += point.slope * point.logit * point.logit;
      }
    }
    // Better players make more of any lead, but to stretch every score would only upset the search's margins.
    const auto stretch = static_cast<float>(along_scores / scores);
    for (Line& line : lines_) {
      for (Point& point : line) point.goal -= stretch * point.logit;
    }
  }

  // The gradient of half the cost at `weights`, with the goals taken so many times.
  Numbers gradient(const Numbers& weights, float goals) const {
    Numbers sums = summed([&](const Line& line, Numbers& part) {
      std::vector<float> pulls(line.size());
      float last_shift = 0;
      for (std::size_t at = 0; at < line.size(); ++at) {
        const float shift = line[at].inputs.weighed(weights);
        pulls[at] = line[at].slope * (shift - goals * line[at].goal);
        if (at > 0 && line[at].pieces == line[at - 1].pieces) {
          const float pull = steadiness * line[at].slope * (shift - last_shift);
          pulls[at] += pull;
          pulls[at - 1] -= pull;
        }
        last_shift = shift;
      }
      for (std::size_t at = 0; at < line.size(); ++at) line[at].inputs.add_to(part, pulls[at]);
    });
    for (std::size_t at = 0; at < sums.size(); ++at) sums[at] += ridge * weights[at];
    return sums;
  }

  // Conjugate gradients, with each weight's step scaled by how often it counts.
  void descend(Numbers& weights, int steps) const {
    const auto dot = [](const Numbers& first, const Numbers& second) {
      return std::inner_product(first.begin(), first.end(), second.begin(), 0.0);
    };
    const Numbers counts = summed([](const Line& line, Numbers& part) {
      for (const Point& point : line) point.inputs.squared().add_to(part, point.slope);
    });
    Numbers slopes = gradient(weights, 1);
    Numbers scaled(weights.size());
    Numbers way(weights.size());
    double last_size = 1;
    for (int step = 0; step < steps; ++step) {
      for (std::size_t at = 0; at < way.size(); ++at) scaled[at] = slopes[at] / (counts[at] + ridge);
      const double size = dot(slopes, scaled);
      if (size < 1e-12) return;
      const auto kept = static_cast<float>(size / std::exchange(last_size, size));
      for (std::size_t at = 0; at < way.size(); ++at) way[at] = kept * way[at] - scaled[at];
      const Numbers bend = gradient(way, 0);
      const auto length = static_cast<float>(size / dot(way, bend));
      for (std::size_t at = 0; at < way.size(); ++at) {
        weights[at] += length * way[at];
        slopes[at] += length * bend[at];
      }
    }
  }

  xiangqi::Evaluator evaluator_;
  ThreadPool& pool_;
  std::vector<Line> lines_;
  std::size_t positions_ = 0;
};

}  // namespace

LabelShift fit_shift(const DeepGames& games, const std::shared_ptr<const xiangqi::Network>& network, ThreadPool& pool,
                     std::ostream& log) {
  ShiftFit fit(network, pool);
  std::uint64_t fingerprint = checksum(formatted("{}", games.weight));
  for (const auto& file : find_shards(games.shards)) {
    read_shard(file, [&](const PlayedGame& game) {
      fit.add(game);
      fingerprint = fingerprint * 31 + game.fingerprint();
      if (fit.positions() > DeepGames::most_positions)
        fail("the deep games have over {} positions; give only the newest", DeepGames::most_positions);
    });
  }
  if (fit.positions() == 0) fail("the deep games have no quiet position that is still open");
  LabelShift shift{fit.solve(), fingerprint};
  for (float& weight : shift.weights) weight *= static_cast<float>(games.weight);
  log << formatted("{} positions of deep games shift the labels by about {:.0f} points\n", fit.positions(),
                   fit.usual_size(shift.weights) * xiangqi::Network::score_per_logit);
  return shift;
}

}  // namespace yueqi::training

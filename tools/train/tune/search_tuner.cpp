#include "tools/train/tune/search_tuner.h"

#include <algorithm>
#include <cmath>
#include <mutex>

#include "engine/base/format.h"
#include "engine/xiangqi/search/tunable_parameters.h"
#include "tools/train/datagen/game_player.h"
#include "tools/train/datagen/shard_filler.h"
#include "tools/train/unfinished.h"

namespace yueqi::training {
namespace {

using xiangqi::Parameters;
using xiangqi::tunable_parameters;
using xiangqi::TunableParameter;

double within_range(double value, const TunableParameter& tunable) {
  return std::clamp<double>(value, tunable.least(), tunable.most());
}

}  // namespace

SearchTuner::SearchTuner(bool has_clock) : has_clock_(has_clock) {
  for (const TunableParameter& tunable : tunable_parameters) values_.push_back(Parameters{}.*tunable.member);
}

SearchTuner::Trial SearchTuner::propose(Random& random) const {
  Trial trial;
  for (std::size_t at = 0; at < tunable_parameters.size(); ++at) {
    const TunableParameter& tunable = tunable_parameters[at];
    if (tunable.needs_clock() && !has_clock_) continue;
    // Rounded at random, so that a fraction counts in the long run.
    const double centre = std::floor(values_[at] + random.fraction());
    const int step = random.below(2) == 0 ? tunable.step : -tunable.step;
    trial.up.*tunable.member = static_cast<int>(within_range(centre + step, tunable));
    trial.down.*tunable.member = static_cast<int>(within_range(centre - step, tunable));
  }
  return trial;
}

void SearchTuner::learn(const Trial& trial, double lead, double rate) {
  for (std::size_t at = 0; at < tunable_parameters.size(); ++at) {
    const TunableParameter& tunable = tunable_parameters[at];
    values_[at] =
        within_range(values_[at] + rate * lead * (trial.up.*tunable.member - trial.down.*tunable.member) / 2, tunable);
  }
}

Parameters SearchTuner::parameters() const {
  Parameters rounded;
  for (std::size_t at = 0; at < tunable_parameters.size(); ++at)
    rounded.*tunable_parameters[at].member = std::lround(values_[at]);
  return rounded;
}

std::string SearchTuner::source() const {
  std::string text =
      "// Written by `yueqi-train tune-search`: name, value, the step by which it is tried up and down, and meaning.\n"
      "// Margins are in score points, reductions in 1024ths of a ply, and ordering in units of four history points.\n";
  const Parameters tuned = parameters();
  for (const TunableParameter& tunable : tunable_parameters) {
    text += formatted("YUEQI_PARAMETER({}, {}, {}, \"{}\")\n", tunable.name, tuned.*tunable.member, tunable.step,
                      tunable.meaning);
  }
  return text;
}

bool run_search_tuning(const SelfPlayOptions& options, const std::string& table, double rate) {
  const auto ups = make_searchers(options.network, options.threads);
  const auto downs = make_searchers(options.network, options.threads);
  const Starts starts = Starts::load(options.openings);
  const Pace pace = Pace::strict(options);
  std::mutex mutex;
  SearchTuner tuner(options.clock.has_value());
  std::uint64_t pairs = 0;
  write_work(table, tuner.source(), false);
  const bool complete = fill_shard(options, 2, [&](int thread, Random& random) {
    std::unique_lock lock(mutex);
    const SearchTuner::Trial trial = tuner.propose(random);
    lock.unlock();
    ups[thread]->parameters() = trial.up;
    downs[thread]->parameters() = trial.down;
    const Starts::Family family = Starts::draw_family(options.middlegame_percent, random);
    const auto pick_start = [&] { return starts.pick(family, random); };
    const GamePair pair = play_pair(pick_start, *ups[thread], *downs[thread], pace, random);
    lock.lock();
    tuner.learn(trial, pair.lead(), rate);
    if (++pairs % 100 == 0) write_work(table, tuner.source(), false);
    return pair.games;
  });
  write_work(table, tuner.source(), complete);
  return complete;
}

}  // namespace yueqi::training

#include "tools/train/datagen/selfplay.h"

#include <iostream>
#include <mutex>

#include "engine/base/text.h"
#include "engine/xiangqi/search/tunable_parameters.h"
#include "tools/rating/statistics.h"
#include "tools/train/datagen/game_player.h"
#include "tools/train/datagen/shard_filler.h"
#include "tools/train/datagen/table_games.h"

namespace yueqi::training {
namespace {

bool play_alone(const SelfPlayOptions& options) {
  const auto searchers = make_searchers(options.network, options.threads);
  const Starts starts = Starts::load(options.openings);
  const Pace pace = Pace::loose(options);
  const auto tablebases = open_tablebases(options.tablebases);
  for (const auto& searcher : searchers) {
    searcher->set_tablebases(tablebases);
    // Watching for mates would take half the time of a search of some hundred nodes.
    searcher->parameters().mate_watch_depth = 8;
  }
  return fill_shard(options, 1, [&](int thread, Random& random) {
    std::optional<PlayedGame> game;
    const Starts::Family family = Starts::draw_family(options.middlegame_percent, random);
    if (tablebases && random.below(10) == 0) game = random_table_game(*tablebases, random);
    while (!game) game = play_game(starts.pick(family, random), *searchers[thread], *searchers[thread], pace, random);
    return std::vector{*game};
  });
}

bool play_against_rival(const SelfPlayOptions& options) {
  const auto ours = make_searchers(options.network, options.threads);
  const auto rivals = make_searchers(options.rival.empty() ? options.network : options.rival, options.threads);
  const xiangqi::Parameters varied = varied_parameters(options.changes);
  for (const auto& searcher : ours) searcher->parameters() = varied;
  const Starts starts = Starts::load(options.openings);
  const Pace pace = Pace::strict(options);
  std::mutex mutex;
  match::Tally tally;
  const bool complete = fill_shard(options, 2, [&](int thread, Random& random) {
    const Starts::Family family = Starts::draw_family(options.middlegame_percent, random);
    const auto pick_start = [&] {
      Starts::Start start = starts.pick(family, random);
      start.stops_with_middlegame = false;
      return start;
    };
    const GamePair pair = play_pair(pick_start, *ours[thread], *rivals[thread], pace, random);
    const std::lock_guard lock(mutex);
    ++tally.pairs[pair.half_points()];
    for (const int half_points : {pair.half_points(0), pair.half_points(1)}) {
      ++(half_points == 2 ? tally.wins : half_points == 1 ? tally.draws : tally.losses);
    }
    return pair.games;
  });
  const match::Rating rating = rate(tally);
  std::cout << formatted("against the rival in the new games: +{} ={} -{}, Elo {:+.0f} ({:+.0f} to {:+.0f} at 95%)\n",
                         tally.wins, tally.draws, tally.losses, rating.elo, rating.interval.low, rating.interval.high);
  return complete;
}

}  // namespace

xiangqi::Parameters varied_parameters(std::span<const std::string> changes) {
  xiangqi::Parameters parameters;
  for (const std::string& change : changes) {
    const auto parts = split(change, '=');
    const auto tunable = std::ranges::find(xiangqi::tunable_parameters, parts[0], &xiangqi::TunableParameter::name);
    if (parts.size() != 2 || tunable == xiangqi::tunable_parameters.end()) {
      fail("{} is not NAME=VALUE with a name from engine/xiangqi/search/parameters.inc", quote(change));
    }
    parameters.*tunable->member = parse_in_range(parts[1], tunable->least(), tunable->most(), tunable->name);
  }
  return parameters;
}

bool run_selfplay(const SelfPlayOptions& options) {
  return options.rival.empty() && options.changes.empty() ? play_alone(options) : play_against_rival(options);
}

}  // namespace yueqi::training

// Results side by side: whether they are of one match, joining shards, and adding engines.
#include <algorithm>
#include <span>

#include "engine/base/error.h"
#include "tools/match/arguments.h"
#include "tools/match/results.h"

namespace yueqi::match {
namespace {

// A game that was new in its own shard may repeat one of another, and then spoils its pair.
void merge_repeats(Results& whole, std::size_t pairing, const Repeats& part) {
  std::vector<Tally>& tallies = whole.repeats[pairing].tallies;
  for (std::size_t i = 0; i < tallies.size(); ++i) tallies[i] += part.tallies[i];
  std::map<std::int64_t, std::pair<int, bool>> waiting;  // by turn: the half points, and whether the game is new
  for (const LoggedGame& game : parse_game_log(part.log, tallies.size())) {
    const bool is_new = whole.log_game(pairing, game);
    if (whole.seats != 2) continue;
    if (const auto twin = waiting.extract(game.turn ^ 1); twin.empty()) {
      waiting[game.turn] = {game.half_points[0], is_new};
    } else if (!is_new || !twin.mapped().second) {
      add_pair(tallies, game.half_points[0] + twin.mapped().first);
    }
  }
}

void add_counts(std::span<std::int64_t> sum, std::span<const std::int64_t> counts) {
  for (std::size_t i = 0; i < std::min(sum.size(), counts.size()); ++i) sum[i] += counts[i];
}

void check_mergeable(const Results& whole, const Results& part) {
  if (const Sentence difference = first_difference(part, whole); !difference.empty()) fail("{}", difference);
  if (part.games_per_pairing != whole.games_per_pairing) {
    fail("it has --games {}, not {}", part.games_per_pairing, whole.games_per_pairing);
  }
  if (part.shard_count != whole.shard_count)
    fail("it is one of {} shards, not of {}", part.shard_count, whole.shard_count);
  for (const int shard : part.shards) {
    if (whole.shards.contains(shard)) fail("shard {}/{} is given twice", shard, whole.shard_count);
  }
}

}  // namespace

Sentence first_difference(const Results& one, const Results& other) {
  const auto described = [](const Results& results) {
    NamedValues all{{marked("number of engines"), std::to_string(results.engines.size())},
                    {marked("number of seats"), std::to_string(results.seats)},
                    {"tournament", results.gauntlet ? "gauntlet" : "roundrobin"},
                    {"sprt", results.sprt ? to_text(*results.sprt) : "none"},
                    {marked("number of settings"), std::to_string(results.settings.size())}};
    all.insert(all.end(), results.settings.begin(), results.settings.end());
    return all;
  };
  const NamedValues theirs = described(other);
  // By name, since a tool that rewrites JSON may reorder them.
  for (const auto& our : described(one)) {
    const auto their =
        std::find_if(theirs.begin(), theirs.end(), [&](const auto& item) { return item.first == our.first; });
    const std::string value = their == theirs.end() ? "" : their->second;
    if (value != our.second)
      return sentence("it differs in {}: '{}' against '{}'", looked_up(our.first), our.second, value);
  }
  return {};
}

void add_engines(Results& results, const Results& planned) {
  if (!results.is_finished()) fail("engines are added only once it is finished");
  const Schedule before = results.schedule(*results.shards.begin());
  const Schedule after = planned.schedule(*results.shards.begin());
  std::vector<std::vector<Tally>> tallies = planned.tallies;
  std::vector<Repeats> repeats = planned.repeats;
  std::vector<std::size_t> moved_to;
  for (const std::vector<int>& pairing : before.pairings()) {
    const std::size_t to = std::ranges::find(after.pairings(), pairing) - after.pairings().begin();
    if (to == tallies.size() || results.seats != 2) fail("its pairings do not fit its engines");
    tallies[to] = results.tallies[moved_to.size()];
    repeats[to] = results.repeats[moved_to.size()];
    moved_to.push_back(to);
  }
  const Progress& old = *results.progress;
  Progress progress{.pgn_size = old.pgn_size,
                    .earlier_engines = static_cast<int>(results.engines.size()),
                    .earlier_games = results.games_per_pairing};
  // With an odd number of games, each pairing's last one waits for its twin.
  for (const auto& [place, points] : old.waiting) {
    const std::int64_t round = place / before.round_size();
    const std::int64_t to = round * after.round_size() + 2 * moved_to[before.fixture(place).pairing] + place % 2;
    progress.waiting[to] = points;
    if (old.waiting_repeats.contains(place)) progress.waiting_repeats.insert(to);
  }
  if (results.engines.size() == 2) results.gauntlet = planned.gauntlet;
  for (const auto& setting : planned.settings) {
    if (std::ranges::count(results.settings, setting.first, &NamedValues::value_type::first) == 0)
      results.settings.push_back(setting);
  }
  results.engines.insert(results.engines.end(), planned.engines.begin() + progress.earlier_engines,
                         planned.engines.end());
  results.tallies = std::move(tallies);
  results.repeats = std::move(repeats);
  results.progress = std::move(progress);
}

void merge_into(Results& whole, const Results& part) {
  check_mergeable(whole, part);
  whole.shards.insert(part.shards.begin(), part.shards.end());
  for (std::size_t pairing = 0; pairing < whole.tallies.size(); ++pairing) {
    for (std::size_t i = 0; i < whole.tallies[pairing].size(); ++i)
      whole.tallies[pairing][i] += part.tallies[pairing][i];
    merge_repeats(whole, pairing, part.repeats[pairing]);
  }
  for (std::size_t i = 0; i < whole.engines.size(); ++i) {
    add_counts(whole.engines[i].faults, part.engines[i].faults);
    add_counts(whole.engines[i].places, part.engines[i].places);
  }
  add_counts(whole.endings, part.endings);
  whole.plies += part.plies;
  whole.incidents.insert(whole.incidents.end(), part.incidents.begin(), part.incidents.end());
  std::sort(whole.incidents.begin(), whole.incidents.end(),
            [](const auto& a, const auto& b) { return a.game < b.game; });
  whole.incidents.resize(std::min(whole.incidents.size(), Results::most_incidents));
  whole.progress.reset();
}

}  // namespace yueqi::match

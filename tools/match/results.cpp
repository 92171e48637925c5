#include "tools/match/results.h"

#include <algorithm>
#include <numeric>
#include <span>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "tools/console/printable.h"
#include "tools/match/arguments.h"
#include "tools/match/sides.h"

namespace yueqi::match {
namespace {

std::string adjudication_text(const Adjudication& rules) {
  std::vector<std::string> parts;
  if (const auto& draw = rules.draw) {
    parts.push_back(formatted("draw movenumber={} movecount={} score={}", draw->from_move, draw->moves, draw->score));
  }
  if (const auto& resign = rules.resign) {
    parts.push_back(
        formatted("resign movecount={} score={} twosided={}", resign->moves, resign->score, resign->two_sided));
  }
  if (rules.max_moves > 0) parts.push_back(formatted("maxmoves {}", rules.max_moves));
  return parts.empty() ? "none" : join(parts, ", ");
}

std::string engine_text(const EngineConfig& engine) {
  std::string text = formatted("name={} cmd={} proto={} {}", engine.name, engine.command.program,
                               to_text(engine.protocol), limits_text(engine));
  if (engine.time_margin) text += formatted(" timemargin={}", engine.time_margin->count());
  if (engine.time_unit) text += *engine.time_unit == Milliseconds(1) ? " timeunit=ms" : " timeunit=s";
  if (engine.restart) text += " restart=on";
  if (!engine.command.folder.empty()) text += " dir=" + engine.command.folder;
  for (const std::string& argument : engine.command.arguments) text += " arg=" + argument;
  for (const auto& [name, value] : engine.options) text += formatted(" option.{}={}", name, value);
  return printable(text);
}

// 2 for a win, 1 for a draw, 0 for a loss. A forfeit among more than two engines is a draw for the others.
int half_points(int engine, std::size_t engine_count, const Fixture& fixture, const GameResult& result) {
  if (result.winner) return fixture.engines[*result.winner] == engine ? 2 : 0;
  if (!result.loser) return 1;
  return fixture.engines[*result.loser] == engine ? 0 : engine_count == 2 ? 2 : 1;
}

void count_pair(std::vector<Tally>& tallies, Progress& progress, std::int64_t place, int points) {
  const auto twin = progress.waiting.extract(place ^ 1);
  if (twin.empty()) {
    progress.waiting[place] = points;
    return;
  }
  ++tallies[0].pairs[points + twin.mapped()];
  ++tallies[1].pairs[4 - points - twin.mapped()];
}

void count_places(std::vector<EngineResults>& engines, const Fixture& fixture, const GameRecord& game) {
  int side = 0;
  for (std::size_t seat = 0; seat < game.result.places.size(); ++seat) {
    if (game.sides[seat] != side) continue;
    ++side;
    std::vector<std::int64_t>& counts = engines[fixture.engines[seat]].places;
    if (!counts.empty()) ++counts[game.result.places[seat] - 1];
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

Schedule Results::schedule(int shard) const {
  return {static_cast<int>(engines.size()), seats, gauntlet, games_per_pairing, {shard, shard_count}};
}

std::int64_t Results::games_played() const { return std::accumulate(endings.begin(), endings.end(), std::int64_t{0}); }

std::int64_t Results::games_planned() const {
  std::int64_t games = 0;
  for (const int shard : shards) games += schedule(shard).game_count();
  return games;
}

Tally Results::total(int engine) const {
  const Schedule plan = schedule();
  Tally sum;
  for (std::size_t pairing = 0; pairing < tallies.size(); ++pairing) {
    for (std::size_t i = 0; i < tallies[pairing].size(); ++i) {
      if (plan.pairings()[pairing][i] == engine) sum += tallies[pairing][i];
    }
  }
  return sum;
}

Sprt::Decision Results::decision() const {
  return sprt && has_all_shards() ? sprt->decide(total(0)) : Sprt::Decision::none;
}

void Results::add(const Fixture& fixture, const GameRecord& game) {
  const GameResult& result = game.result;
  const std::vector<int> members = schedule().pairings()[fixture.pairing];
  std::vector<Tally>& pairing = tallies[fixture.pairing];
  for (std::size_t i = 0; i < members.size(); ++i) {
    const int points = half_points(members[i], members.size(), fixture, result);
    ++(points == 2 ? pairing[i].wins : points == 1 ? pairing[i].draws : pairing[i].losses);
    if (i == 0 && seats == 2 && progress) count_pair(pairing, *progress, fixture.place, points);
  }
  count_places(engines, fixture, game);
  const auto ending = static_cast<std::size_t>(result.ending);
  ++endings[ending];
  plies += std::ssize(game.moves);
  if (is_fault(result.ending) && result.loser) {
    ++engines[fixture.engines[*result.loser]].faults[ending];
    if (incidents.size() < most_incidents) incidents.push_back({fixture.number, printable(result.ruling.english())});
  }
  if (!progress) return;
  progress->played_beyond.insert(fixture.place);
  while (progress->played_beyond.erase(progress->played_below) > 0) ++progress->played_below;
}

Results empty_results(const MatchConfig& config, const std::vector<std::string>& identities,
                      const std::string& openings) {
  Results results;
  results.settings = {{"variant", config.variant.text()},
                      {"rules", traits_of(config.variant).rules_text(config.rules)},
                      {"openings", openings},
                      {"adjudication", adjudication_text(config.adjudication)}};
  for (std::size_t i = 0; i < config.engines.size(); ++i) {
    results.engines.push_back({config.engines[i].name, limits_text(config.engines[i])});
    results.settings.emplace_back(formatted("engine {}", i + 1), engine_text(config.engines[i]));
    results.settings.emplace_back(formatted("id name of engine {}", i + 1), identities[i]);
  }
  results.seats = count_sides(*make_referee(config.variant, config.rules));
  for (EngineResults& engine : results.engines) engine.places.resize(config.rules.places ? results.seats : 0);
  results.gauntlet = config.gauntlet && config.engines.size() > 2;
  results.games_per_pairing = config.games;
  results.sprt = config.sprt;
  results.shard_count = config.shard.count;
  results.shards = {config.shard.number};
  const Schedule schedule = results.schedule();
  for (const std::vector<int>& pairing : schedule.pairings()) results.tallies.emplace_back(pairing.size());
  results.progress.emplace();
  return results;
}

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

void merge_into(Results& whole, const Results& part) {
  check_mergeable(whole, part);
  whole.shards.insert(part.shards.begin(), part.shards.end());
  for (std::size_t pairing = 0; pairing < whole.tallies.size(); ++pairing) {
    for (std::size_t i = 0; i < whole.tallies[pairing].size(); ++i)
      whole.tallies[pairing][i] += part.tallies[pairing][i];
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

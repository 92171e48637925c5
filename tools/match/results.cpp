#include "tools/match/results.h"

#include <algorithm>
#include <numeric>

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

void add_game(std::vector<Tally>& tallies, const LoggedGame& game) {
  for (std::size_t i = 0; i < tallies.size(); ++i) tallies[i].add_game(game.half_points[i]);
}

void count_pair(Results& results, const Fixture& fixture, int points, bool is_repeat) {
  Progress& progress = *results.progress;
  const auto twin = progress.waiting.extract(fixture.place ^ 1);
  if (twin.empty()) {
    progress.waiting[fixture.place] = points;
    if (is_repeat) progress.waiting_repeats.insert(fixture.place);
    return;
  }
  add_pair(results.tallies[fixture.pairing], points + twin.mapped());
  if (progress.waiting_repeats.erase(twin.key()) > 0 || is_repeat) {
    add_pair(results.repeats[fixture.pairing].tallies, points + twin.mapped());
  }
}

std::uint64_t fingerprint_of(const Results& results, const Fixture& fixture, const GameRecord& game) {
  Fingerprint print;
  for (const PlayedMove& move : game.moves) print.add_move(move.reply.move);
  std::vector<std::string> names;
  for (const int engine : fixture.engines) names.push_back(results.engines[engine].name);
  return print.finish(names, game.fen, game.result.winner.value_or(-1));
}

// Adds up the engine's tally in each pairing that has it.
template <typename Tallies>
Tally sum_for(const Results& results, int engine, const Tallies& tallies_of) {
  const Schedule plan = results.schedule();
  Tally sum;
  for (std::size_t pairing = 0; pairing < results.tallies.size(); ++pairing) {
    for (std::size_t i = 0; i < plan.pairings()[pairing].size(); ++i) {
      if (plan.pairings()[pairing][i] == engine) sum += tallies_of(pairing)[i];
    }
  }
  return sum;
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

}  // namespace

bool Progress::has_played(const Schedule& schedule, std::int64_t place) const {
  if (place < played_below || played_beyond.contains(place)) return true;
  const Fixture fixture = schedule.fixture(place);
  return fixture.turn < earlier_games && std::ranges::max(fixture.engines) < earlier_engines;
}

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
  return sum_for(
      *this, engine, [&](std::size_t pairing) -> auto& { return tallies[pairing]; });
}

Tally Results::repeated(int engine) const {
  return sum_for(
      *this, engine, [&](std::size_t pairing) -> auto& { return repeats[pairing].tallies; });
}

std::int64_t Results::repeated_games() const {
  std::int64_t games = 0;
  for (const Repeats& pairing : repeats) games += pairing.tallies[0].games();
  return games;
}

// The new half of a spoilt pair is left out too, or one colour would count more than the other.
Tally Results::evidence(const Tally& all, const Tally& repeats_among) const {
  Tally rest = all;
  rest.add(repeats_among, -1);
  return seats == 2 && repeats_among.pair_count() > 0 ? Tally::of_pairs(rest.pairs) : rest;
}

Sprt::Decision Results::decision() const {
  return sprt && has_all_shards() ? sprt->decide(evidence(0)) : Sprt::Decision::none;
}

bool Results::log_game(std::size_t pairing, const LoggedGame& game) {
  const bool is_new = fingerprints.insert(game.fingerprint).second;
  if (!is_new) add_game(repeats[pairing].tallies, game);
  if (is_new && fingerprints.size() <= most_logged_games) repeats[pairing].log += to_text(game);
  return is_new;
}

void Results::add(const Fixture& fixture, const GameRecord& game) {
  const GameResult& result = game.result;
  const Schedule plan = schedule(*shards.begin());
  const std::vector<int>& members = plan.pairings()[fixture.pairing];
  LoggedGame logged{fixture.turn, fingerprint_of(*this, fixture, game)};
  for (const int engine : members) logged.half_points.push_back(half_points(engine, members.size(), fixture, result));
  add_game(tallies[fixture.pairing], logged);
  const bool is_new = log_game(fixture.pairing, logged);
  if (seats == 2 && progress) count_pair(*this, fixture, logged.half_points[0], !is_new);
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
  while (progress->has_played(plan, progress->played_below)) progress->played_beyond.erase(progress->played_below++);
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
  for (const std::vector<int>& pairing : schedule.pairings()) {
    results.tallies.emplace_back(pairing.size());
    results.repeats.push_back({results.tallies.back()});
  }
  results.progress.emplace();
  return results;
}

}  // namespace yueqi::match

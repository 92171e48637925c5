#include "tools/match/results_json.h"

#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/files.h"
#include "engine/base/text.h"
#include "tools/console/json.h"
#include "tools/console/printable.h"
#include "tools/match/arguments.h"

namespace yueqi::match {
namespace {

constexpr std::uint64_t largest_results_file = std::uint64_t{16} << 20;
constexpr std::int64_t largest_count = std::int64_t{1} << 48;

std::int64_t count_of(const Json& json, std::string_view what, std::int64_t most = largest_count) {
  if (!json.is_number_unsigned() || json.get<std::uint64_t>() > static_cast<std::uint64_t>(most)) {
    fail("{} is not a whole number from 0 to {}", looked_up(what), most);
  }
  return json.get<std::int64_t>();
}

std::int64_t count_at(const Json& json, const std::string& key, std::int64_t most = largest_count) {
  return count_of(json.at(key), key, most);
}

std::string text_of(const Json& json) { return printable(json.get<std::string>()); }

EndingCounts read_counts(const Json& json, Ending first) {
  EndingCounts counts{};
  for (auto i = static_cast<std::size_t>(first); i < counts.size(); ++i)
    counts[i] = count_at(json, std::string(ending_names[i]));
  return counts;
}

Tally read_tally(const Json& json) {
  Tally tally{count_at(json, "wins"), count_at(json, "draws"), count_at(json, "losses")};
  for (std::size_t i = 0; i < tally.pairs.size(); ++i)
    tally.pairs[i] = count_of(json.at("pentanomial").at(i), marked("a pair count"));
  if (2 * tally.pair_count() > tally.games()) fail("it has more pairs than its games can make");
  return tally;
}

Progress read_progress(const Json& json, int version) {
  Progress progress;
  progress.played_below = count_at(json, "played_below");
  for (const Json& place : json.at("played_beyond"))
    progress.played_beyond.insert(count_of(place, marked("a played game")));
  for (const Json& game : json.at("waiting")) {
    progress.waiting[count_of(game.at(0), marked("a waiting game"))] =
        static_cast<int>(count_of(game.at(1), marked("its score"), 2));
  }
  progress.pgn_size = count_at(json, "pgn_size");
  if (version == 1) return progress;
  for (const Json& place : json.at("waiting_repeats"))
    progress.waiting_repeats.insert(count_of(place, marked("a waiting game")));
  progress.earlier_engines = static_cast<int>(count_at(json, "earlier_engines", Schedule::most_engines));
  progress.earlier_games = count_at(json, "earlier_games", Schedule::most_games);
  return progress;
}

void read_plan(const Json& json, Results& results) {
  for (const auto& item : json.at("settings").items())
    results.settings.emplace_back(printable(item.key()), text_of(item.value()));
  for (const Json& engine : json.at("engines")) {
    results.engines.push_back(
        {text_of(engine.at("name")), text_of(engine.at("limits")), read_counts(engine.at("faults"), Ending::crash)});
    for (const Json& count : engine.value("places", Json::array())) {
      results.engines.back().places.push_back(count_of(count, marked("a count of places")));
    }
  }
  results.seats = static_cast<int>(count_at(json, "seats", Schedule::most_engines));
  results.gauntlet = text_of(json.at("tournament")) == "gauntlet";
  results.games_per_pairing = count_at(json, "games_per_pairing");
  if (json.contains("sprt")) results.sprt = parse_sprt(text_of(json.at("sprt").at("test")));
  results.shard_count = static_cast<int>(count_at(json, "shard_count", 100'000));
  for (const Json& shard : json.at("shards"))
    results.shards.insert(static_cast<int>(count_of(shard, marked("a shard"), results.shard_count)));
}

void read_games(const Json& json, int version, Results& results) {
  for (const Json& pairing : json.at("pairings")) {
    std::vector<Tally>& tallies = results.tallies.emplace_back();
    Repeats& repeats = results.repeats.emplace_back();
    for (const Json& member : pairing) {
      tallies.push_back(read_tally(member));
      repeats.tallies.push_back(member.contains("repeats") ? read_tally(member.at("repeats")) : Tally{});
    }
    if (version == 1) continue;
    for (const LoggedGame& game :
         parse_game_log(json.at("game_logs").at(results.repeats.size() - 1).get<std::string>(), tallies.size())) {
      results.fingerprints.insert(game.fingerprint);
      repeats.log += to_text(game);
    }
  }
  results.endings = read_counts(json.at("endings"), Ending::rules);
  results.plies = count_at(json, "plies");
  for (const Json& incident : json.at("incidents")) {
    results.incidents.push_back({count_at(incident, "game"), text_of(incident.at("reason"))});
  }
  if (json.contains("progress")) results.progress = read_progress(json.at("progress"), version);
}

// Whether the repeats and the logged games are among the pairing's games.
bool fits_among(const Repeats& repeats, std::vector<Tally> tallies) {
  const std::vector<LoggedGame> logged = parse_game_log(repeats.log, tallies.size());
  for (std::size_t i = 0; i < tallies.size(); ++i) {
    Tally taken = repeats.tallies[i];
    for (const LoggedGame& game : logged) taken.add_game(game.half_points[i]);
    Tally& rest = tallies[i];
    rest.add(taken, -1);
    if (std::min({rest.wins, rest.draws, rest.losses, std::ranges::min(rest.pairs)}) < 0) return false;
  }
  return true;
}

void check_consistent(const Results& results) {
  const Schedule schedule = results.schedule();
  if (results.tallies.size() != schedule.pairings().size()) fail("its pairings do not fit its engines");
  for (const EngineResults& engine : results.engines) {
    if (!engine.places.empty() && std::ssize(engine.places) != results.seats) fail("its places do not fit its seats");
  }
  std::int64_t games = 0;
  for (const std::vector<Tally>& pairing : results.tallies) {
    if (pairing.size() != schedule.pairings().front().size()) fail("a pairing has the wrong number of engines");
    for (const Tally& tally : pairing) {
      if (tally.games() != pairing.front().games()) fail("the engines of a pairing differ in their number of games");
    }
    games += pairing.front().games();
  }
  const auto& progress = results.progress;
  const bool is_in_step = !progress || progress->earlier_engines > 0 ||
                          games == progress->played_below + std::ssize(progress->played_beyond);
  if (results.shards.empty() || games != results.games_played() || games > results.games_planned() || !is_in_step ||
      !std::ranges::equal(results.repeats, results.tallies, fits_among)) {
    fail("its counts of games contradict each other");
  }
}

// The library's time grows with the square of an object's keys and of an array's objects. The largest match, of 64
// engines, has about half as many of each as is allowed here.
Json parse_bounded(std::string_view text) {
  if (trim(text).empty()) fail("it is empty");
  constexpr int deepest = 16;
  std::array<int, deepest + 2> keys{};
  int containers = 0;
  int events = 0;
  return Json::parse(text, [&](int depth, Json::parse_event_t event, Json& /*value*/) {
    if (depth > deepest) fail("it is not a match result: it is nested too deeply");
    if (event == Json::parse_event_t::object_start) keys[depth + 1] = 0;
    keys[depth] += event == Json::parse_event_t::key;
    containers += event == Json::parse_event_t::object_start || event == Json::parse_event_t::array_start;
    if (keys[depth] > 300 || containers > 40'000 || ++events > 500'000) {
      fail("it is not a match result: it has too many values");
    }
    return true;
  });
}

}  // namespace

Results parse_results(std::string_view text) try {
  const Json json = parse_bounded(text);
  if (!json.contains("format") || text_of(json.at("format")) != results_format) fail("it is not a match result");
  const auto version = count_at(json, "version");
  if (version < 1 || version > results_version) {
    fail("it has format version {}, and this program reads up to version {}", version, results_version);
  }
  Results results;
  read_plan(json, results);
  read_games(json, static_cast<int>(version), results);
  check_consistent(results);
  return results;
} catch (const Json::exception& error) {
  const std::string_view message = error.what();
  fail("it is damaged or not a match result: {}", printable(message.substr(message.find(' ') + 1, 200)));
}

bool is_json(std::string_view text) {
  text = trim(without_bom(text));
  return text.starts_with('{') && trim(text.substr(1)).starts_with('"');
}

Results load_results(const std::string& file) {
  const std::string text = read_file(to_path(file), largest_results_file);
  try {
    return parse_results(text);
  } catch (const Error& error) {
    fail("cannot read {}: {}", file, error);
  }
}

Results load_and_merge(std::span<const std::string> files) {
  if (files.empty()) fail("there is nothing to merge");
  Results whole = load_results(files.front());
  for (const std::string& file : files.subspan(1)) {
    const Results part = load_results(file);
    try {
      merge_into(whole, part);
    } catch (const Error& error) {
      fail("{} does not belong with {}: {}", file, files.front(), error);
    }
  }
  return whole;
}

}  // namespace yueqi::match

#include "tools/match/results_json.h"

#include <cmath>
#include <nlohmann/json.hpp>

#include "engine/base/error.h"
#include "engine/base/files.h"
#include "engine/base/text.h"
#include "tools/console/printable.h"
#include "tools/match/arguments.h"

namespace yueqi::match {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::string_view format_name = "yueqi-match";
constexpr int format_version = 1;
constexpr std::uint64_t largest_results_file = std::uint64_t{16} << 20;
constexpr std::int64_t largest_count = std::int64_t{1} << 48;

// JSON has no infinity, and the library writes null for it.
double rounded(double value) { return std::round(value * 1e4) / 1e4 + 0.0; }

void write_tally(Json& json, const Tally& tally, int seats) {
  const Rating rating = rate(tally, seats);
  json["wins"] = tally.wins;
  json["draws"] = tally.draws;
  json["losses"] = tally.losses;
  json["pentanomial"] = tally.pairs;
  json["score"] = rounded(tally.score(seats));
  json["elo"] = rounded(rating.elo);
  json["elo_low"] = rounded(rating.interval.low);
  json["elo_high"] = rounded(rating.interval.high);
  json["los"] = rounded(rating.superiority);
  json["win_share"] = rounded(static_cast<double>(tally.wins) / std::max(static_cast<double>(tally.games()), 1.0));
}

Json counts_json(const EndingCounts& counts, Ending first) {
  Json json;
  for (auto i = static_cast<std::size_t>(first); i < counts.size(); ++i) json[std::string(ending_names[i])] = counts[i];
  return json;
}

Json sprt_json(const Sprt& sprt, const Results& results) {
  constexpr std::array decisions{"none", "H0", "H1"};
  Json json;
  json["test"] = to_text(sprt);
  json["llr"] = rounded(sprt.log_likelihood_ratio(results.total(0)));
  json["lower_bound"] = rounded(sprt.lower_bound());
  json["upper_bound"] = rounded(sprt.upper_bound());
  json["accepted"] = decisions[static_cast<std::size_t>(results.decision())];
  return json;
}

Json engines_json(const Results& results) {
  Json list = Json::array();
  for (int i = 0; i < std::ssize(results.engines); ++i) {
    Json& json = list.emplace_back();
    json["name"] = results.engines[i].name;
    json["limits"] = results.engines[i].limits;
    write_tally(json, results.total(i), results.seats);
    json["faults"] = counts_json(results.engines[i].faults, Ending::crash);
    if (!results.engines[i].places.empty()) json["places"] = results.engines[i].places;
  }
  return list;
}

Json pairings_json(const Results& results) {
  const Schedule schedule = results.schedule();
  Json list = Json::array();
  for (std::size_t pairing = 0; pairing < results.tallies.size(); ++pairing) {
    Json& members = list.emplace_back();
    for (std::size_t i = 0; i < results.tallies[pairing].size(); ++i) {
      Json& json = members.emplace_back();
      json["name"] = results.engines[schedule.pairings()[pairing][i]].name;
      write_tally(json, results.tallies[pairing][i], results.seats);
    }
  }
  return list;
}

Json incidents_json(const std::vector<Incident>& incidents) {
  Json list = Json::array();
  for (const Incident& incident : incidents) {
    Json& json = list.emplace_back();
    json["game"] = incident.game;
    json["reason"] = incident.reason;
  }
  return list;
}

Json progress_json(const Progress& progress) {
  Json json;
  json["played_below"] = progress.played_below;
  json["played_beyond"] = progress.played_beyond;
  json["waiting"] = progress.waiting;
  json["pgn_size"] = progress.pgn_size;
  return json;
}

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

Progress read_progress(const Json& json) {
  Progress progress;
  progress.played_below = count_at(json, "played_below");
  for (const Json& place : json.at("played_beyond"))
    progress.played_beyond.insert(count_of(place, marked("a played game")));
  for (const Json& game : json.at("waiting")) {
    progress.waiting[count_of(game.at(0), marked("a waiting game"))] =
        static_cast<int>(count_of(game.at(1), marked("its score"), 2));
  }
  progress.pgn_size = count_at(json, "pgn_size");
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

void read_games(const Json& json, Results& results) {
  for (const Json& pairing : json.at("pairings")) {
    std::vector<Tally>& tallies = results.tallies.emplace_back();
    for (const Json& member : pairing) tallies.push_back(read_tally(member));
  }
  results.endings = read_counts(json.at("endings"), Ending::rules);
  results.plies = count_at(json, "plies");
  for (const Json& incident : json.at("incidents")) {
    results.incidents.push_back({count_at(incident, "game"), text_of(incident.at("reason"))});
  }
  if (json.contains("progress")) results.progress = read_progress(json.at("progress"));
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
  if (results.shards.empty() || games != results.games_played() || games > results.games_planned() ||
      (progress && games != progress->played_below + std::ssize(progress->played_beyond))) {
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
    if (keys[depth] > 300 || containers > 25'000 || ++events > 500'000) {
      fail("it is not a match result: it has too many values");
    }
    return true;
  });
}

}  // namespace

std::string to_json(const Results& results) {
  Json json;
  json["format"] = format_name;
  json["version"] = format_version;
  json["complete"] = results.is_finished() && results.has_all_shards();
  json["games"] = results.games_played();
  json["games_planned"] = results.games_planned();
  write_tally(json, results.total(0), results.seats);
  if (results.sprt) json["sprt"] = sprt_json(*results.sprt, results);
  json["engines"] = engines_json(results);
  json["pairings"] = pairings_json(results);
  json["endings"] = counts_json(results.endings, Ending::rules);
  json["incidents"] = incidents_json(results.incidents);
  json["plies"] = results.plies;
  for (const auto& [name, value] : results.settings) json["settings"][name] = value;
  json["seats"] = results.seats;
  json["tournament"] = results.gauntlet ? "gauntlet" : "roundrobin";
  json["games_per_pairing"] = results.games_per_pairing;
  json["shard_count"] = results.shard_count;
  json["shards"] = results.shards;
  if (results.progress) json["progress"] = progress_json(*results.progress);
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

Results parse_results(std::string_view text) try {
  const Json json = parse_bounded(text);
  if (!json.contains("format") || text_of(json.at("format")) != format_name) fail("it is not a match result");
  if (const auto version = count_at(json, "version"); version != format_version) {
    fail("it has format version {}, and this program reads version {}", version, format_version);
  }
  Results results;
  read_plan(json, results);
  read_games(json, results);
  check_consistent(results);
  return results;
} catch (const Json::exception& error) {
  const std::string_view message = error.what();
  fail("it is damaged or not a match result: {}", printable(message.substr(message.find(' ') + 1, 200)));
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

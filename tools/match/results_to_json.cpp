#include <cmath>

#include "tools/console/json.h"
#include "tools/match/arguments.h"
#include "tools/match/results_json.h"

namespace yueqi::match {
namespace {

// JSON has no infinity, and the library writes null for it.
double rounded(double value) { return std::round(value * 1e4) / 1e4 + 0.0; }

void write_counts(Json& json, const Tally& tally) {
  json["wins"] = tally.wins;
  json["draws"] = tally.draws;
  json["losses"] = tally.losses;
  json["pentanomial"] = tally.pairs;
}

void write_tally(Json& json, const Results& results, const Tally& tally, const Tally& repeats) {
  const int seats = results.seats;
  const Rating rating = rate(results.evidence(tally, repeats), seats);
  write_counts(json, tally);
  if (repeats.games() > 0) write_counts(json["repeats"], repeats);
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
  json["llr"] = rounded(sprt.log_likelihood_ratio(results.evidence(0)));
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
    write_tally(json, results, results.total(i), results.repeated(i));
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
      write_tally(json, results, results.tallies[pairing][i], results.repeats[pairing].tallies[i]);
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
  json["waiting_repeats"] = progress.waiting_repeats;
  json["pgn_size"] = progress.pgn_size;
  json["earlier_engines"] = progress.earlier_engines;
  json["earlier_games"] = progress.earlier_games;
  return json;
}

}  // namespace

std::string to_json(const Results& results) {
  Json json;
  json["format"] = results_format;
  json["version"] = results_version;
  json["complete"] = results.is_finished() && results.has_all_shards();
  json["games"] = results.games_played();
  json["games_planned"] = results.games_planned();
  json["repeated_games"] = results.repeated_games();
  write_tally(json, results, results.total(0), results.repeated(0));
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
  for (const Repeats& pairing : results.repeats) json["game_logs"].push_back(pairing.log);
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace yueqi::match

// All that is known of a match so far. Its size does not grow with the number of games.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "tools/match/game_record.h"
#include "tools/match/schedule.h"

namespace yueqi::match {

using EndingCounts = std::array<std::int64_t, ending_names.size()>;

struct EngineResults {
  std::string name;
  std::string limits;
  EndingCounts faults{};
  std::vector<std::int64_t> places{};  // how often its sides took each place; empty unless the match is for places
};

struct Incident {
  std::int64_t game = 0;
  std::string reason;
};

// Where one shard stands in its schedule.
struct Progress {
  std::int64_t played_below = 0;         // every place below this one has been played,
  std::set<std::int64_t> played_beyond;  // and so have these
  std::map<std::int64_t, int> waiting;   // by place, the first engine's half points in games whose twin is not over
  std::uint64_t pgn_size = 0;            // the PGN file's size after the last game that counts

  bool has_played(std::int64_t place) const { return place < played_below || played_beyond.contains(place); }
};

struct Results {
  static constexpr std::size_t most_incidents = 20;

  NamedValues settings;  // what must be the same for games to count together
  std::vector<EngineResults> engines;
  int seats = 2;  // a team counts as one
  bool gauntlet = false;
  std::int64_t games_per_pairing = 0;
  std::optional<Sprt> sprt;
  int shard_count = 1;
  std::set<int> shards;

  std::vector<std::vector<Tally>> tallies;  // by pairing, then in the order of the pairing's engines
  EndingCounts endings{};
  std::int64_t plies = 0;
  std::vector<Incident> incidents;   // the first faults
  std::optional<Progress> progress;  // merged results have none

  Schedule schedule(int shard = 1) const;
  std::int64_t games_played() const;
  // In the shards that these results hold.
  std::int64_t games_planned() const;
  // Against all its opponents together.
  Tally total(int engine) const;
  // A part of a sharded match decides nothing.
  Sprt::Decision decision() const;
  bool has_all_shards() const { return std::ssize(shards) == shard_count; }
  bool is_finished() const { return games_played() == games_planned() || decision() != Sprt::Decision::none; }

  void add(const Fixture& fixture, const GameRecord& game);
};

// `identities` has what each engine calls itself, and `openings` is their fingerprint.
Results empty_results(const MatchConfig& config, const std::vector<std::string>& identities,
                      const std::string& openings);

// The first setting in which two results differ, in words; empty if there is none.
Sentence first_difference(const Results& one, const Results& other);

// Adds `part` to `whole`. Throws Error unless they hold different shards of the same match.
void merge_into(Results& whole, const Results& part);

}  // namespace yueqi::match

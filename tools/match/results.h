// All that is known of a match so far.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <unordered_set>
#include <vector>

#include "tools/match/game_log.h"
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
  std::int64_t played_below = 0;           // every place below this one has been played,
  std::set<std::int64_t> played_beyond;    // and so have these
  std::map<std::int64_t, int> waiting;     // by place, the first engine's half points in games whose twin is not over
  std::set<std::int64_t> waiting_repeats;  // those of them that are repeats
  std::uint64_t pgn_size = 0;              // the PGN file's size after the last game that counts
  // Before more engines were added, each pairing of the first `earlier_engines` had played `earlier_games`.
  int earlier_engines = 0;
  std::int64_t earlier_games = 0;

  bool has_played(const Schedule& schedule, std::int64_t place) const;
};

// A game that repeats an earlier one move for move is no new evidence, and neither is the pair that it belongs to.
struct Repeats {
  std::vector<Tally> tallies;  // in the order of the pairing's engines
  std::string log;             // of the other games
};

struct Results {
  static constexpr std::size_t most_incidents = 20;
  // Keeps the file small. A repeat of a later game goes unnoticed after resuming or merging.
  static constexpr std::size_t most_logged_games = 100'000;

  NamedValues settings;  // what must be the same for games to count together
  std::vector<EngineResults> engines;
  int seats = 2;  // a team counts as one
  bool gauntlet = false;
  std::int64_t games_per_pairing = 0;
  std::optional<Sprt> sprt;
  int shard_count = 1;
  std::set<int> shards;

  std::vector<std::vector<Tally>> tallies;  // by pairing, then in the order of the pairing's engines
  std::vector<Repeats> repeats;             // by pairing
  std::unordered_set<std::uint64_t> fingerprints;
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
  Tally repeated(int engine) const;
  std::int64_t repeated_games() const;
  // What ratings and the SPRT go by: `all` without the repeats among them.
  Tally evidence(const Tally& all, const Tally& repeats_among) const;
  Tally evidence(int engine) const { return evidence(total(engine), repeated(engine)); }
  // A part of a sharded match decides nothing.
  Sprt::Decision decision() const;
  bool has_all_shards() const { return std::ssize(shards) == shard_count; }
  bool is_finished() const { return games_played() == games_planned() || decision() != Sprt::Decision::none; }

  void add(const Fixture& fixture, const GameRecord& game);
  // False for a repeat, which it counts as one.
  bool log_game(std::size_t pairing, const LoggedGame& game);
};

// Counts a pair, in which the first of two engines scored these half points, for both.
inline void add_pair(std::vector<Tally>& tallies, int half_points) {
  ++tallies[0].pairs[half_points];
  ++tallies[1].pairs[4 - half_points];
}

// `identities` has what each engine calls itself, and `openings` is their fingerprint.
Results empty_results(const MatchConfig& config, const std::vector<std::string>& identities,
                      const std::string& openings);

// The first setting in which two results differ, in words; empty if there is none.
Sentence first_difference(const Results& one, const Results& other);

// Gives a finished match the further engines of `planned`, with no games yet. Throws Error if it is not finished.
void add_engines(Results& results, const Results& planned);

// Adds `part` to `whole`. Throws Error unless they hold different shards of the same match.
void merge_into(Results& whole, const Results& part);

}  // namespace yueqi::match

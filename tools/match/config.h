// What a match is asked to be.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "engine/search/limits.h"
#include "protocol/games/variant.h"
#include "tools/match/process.h"
#include "tools/rating/game_clock.h"
#include "tools/rating/statistics.h"

namespace yueqi::match {

enum class Protocol : std::uint8_t { uci, ucci, uci_ranks10 };

using yueqi::NamedValues;

// Needs at least one of time_control, byoyomi, move_time, nodes and depth.
struct EngineConfig {
  std::string name;  // empty: the program's file name
  Command command;
  Protocol protocol = Protocol::uci;
  NamedValues options;
  std::optional<Milliseconds> time_unit;  // of a UCCI engine's clock; by default as its handshake suggests

  std::optional<TimeControl> time_control;
  Milliseconds byoyomi{0};
  std::optional<Milliseconds> move_time;
  std::optional<std::int64_t> nodes;
  std::optional<std::int64_t> depth;

  std::optional<Milliseconds> time_margin;  // the overrun that is forgiven; by default none, but 500 ms for move_time
  Milliseconds move_timeout{60'000};        // for a move that has no time limit
  Milliseconds ready_timeout{10'000};       // for the handshake and `isready`
  bool restart = false;                     // a new process for each game
  bool ponder = false;

  // The time control with its byo-yomi; none if the engine plays without a clock.
  std::optional<TimeControl> clock() const {
    if (byoyomi.count() == 0) return time_control;
    TimeControl control = time_control.value_or(TimeControl{});
    control.byoyomi = byoyomi;
    return control;
  }
};

// Moves are counted for each side, and scores are in the engines' own units.
struct Adjudication {
  struct Draw {
    int from_move = 0;
    int moves = 1;
    int score = 0;
  };
  struct Resign {
    int moves = 1;
    int score = 0;
    bool two_sided = false;
  };

  std::optional<Draw> draw;
  std::optional<Resign> resign;
  int max_moves = 0;  // 0: only the rules end a game
};

struct OpeningConfig {
  std::string file;  // empty: random openings
  bool shuffle = false;
  std::optional<int> plies;  // of a random opening; of a line from the file, the most that are played
  std::uint64_t seed = 1;
  std::string encoding;  // of the file; empty: detected
  int start = 1;         // the file's opening that is played first
};

struct PgnConfig {
  std::string event;  // empty: a name that tells this match from others
  std::string site = "?";
  std::vector<std::string> fields;  // of pgn_fields, for each move's comment
  bool starts_empty = false;        // a new match empties the file
};

constexpr std::array<std::string_view, 7> pgn_fields{"nodes",  "seldepth", "nps", "hashfull",
                                                     "tbhits", "timeleft", "pv"};

struct Shard {
  int number = 1;  // from 1 to count
  int count = 1;
};

struct MatchConfig {
  std::vector<EngineConfig> engines;
  Variant variant;
  RuleSettings rules;
  std::int64_t games = 100;  // for each pairing
  bool gauntlet = false;     // the first engine meets each of the others, and they do not meet
  int concurrency = 1;
  OpeningConfig openings;
  Adjudication adjudication;
  std::optional<Sprt> sprt;
  Shard shard;
  bool resume = false;
  std::string pgn_file;  // these four may be empty
  std::string json_file;
  std::string log_file;
  std::string epd_file;
  bool force = false;          // write to them whatever they hold
  bool makes_folders = false;  // for them
  PgnConfig pgn;
};

// Gives every engine a name of its own. Throws Error for a match that cannot be played.
MatchConfig checked(MatchConfig config);

}  // namespace yueqi::match

// What each checkers-* subcommand of yueqi-train is given and does. All throw Error for bad input.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace yueqi::checkers::training {

// How to name a way to play.
constexpr std::string_view contestant_help =
    "KEY=VALUE,... with the keys nodes, movetime (ms), level, network (a file, or none), classic (a file, or plain), "
    "habits (0 or 1), careless (greedy, noisy or straggling) and those in engine/checkers/search/parameters.h";

struct SelfPlayOptions {
  std::string output;
  std::string player;  // as parse_contestant() reads it
  std::uint64_t games = 1000;
  std::uint64_t seed = 1;
  int threads = 1;
};

// Plays two-army games and writes their positions. An interrupt ends it early, and keeps the games so far.
void run_selfplay(const SelfPlayOptions& options);

struct TrainOptions {
  std::vector<std::string> files;
  std::string output;
  std::string start;  // a network to go on from; empty for a new one
  int epochs = 6;
  double learning_rate = 0.003;
  double lambda = 0.7;
  std::uint64_t seed = 1;
};

// Writes the network after each epoch. An interrupt ends it after the present one.
void run_training(const TrainOptions& options);

struct MultiplayerOptions {
  std::string output;
  std::string start;              // a network to go on from; empty for new layers beside the embedded network's others
  std::string table = "careful";  // the kind whose layers learn
  std::uint64_t games = 100'000;
  double learning_rate = 0.002;
  double lambda = 0.6;
  std::uint64_t seed = 1;
};

// Trains the multiplayer network on its own games as it plays them, and writes it now and then. An interrupt ends it
// early.
void run_multiplayer_training(const MultiplayerOptions& options);

struct DuelOptions {
  std::string first;  // as parse_contestant() reads them
  std::string second;
  std::string armies = "2";
  std::string teams;
  bool long_hops = false;
  int games = 100;
  std::uint64_t seed = 1;
};

// Plays the first contestant as each army or team in turn, on the same openings, against the second in all other seats.
void run_duel(const DuelOptions& options);

struct FitOptions {
  std::vector<std::string> files;
  std::string output;
  double lambda = 0.85;
};

void run_fit(const FitOptions& options);

}  // namespace yueqi::checkers::training

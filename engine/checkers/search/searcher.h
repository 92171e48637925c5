#pragma once

#include <cstdint>
#include <memory>

#include "engine/base/thread_pool.h"
#include "engine/checkers/search/habits.h"
#include "engine/checkers/search/level.h"
#include "engine/checkers/search/racer.h"

namespace yueqi::checkers {

// How a Searcher judges and plays.
struct Style {
  Classic classic = Classic::embedded();
  std::shared_ptr<const Network> network;  // null: the classic evaluation alone
  Parameters parameters;
  int level = Level::strongest;
  std::uint64_t seed = 1;                                           // for a weak level's mistakes
  std::shared_ptr<const MultiplayerNetwork> multiplayer_network{};  // the same as `network`, for the other games
  bool notices_habits = true;                                       // else every army is expected to play well

  // Replaces the network of the file's kind. Throws Error.
  void load_network(const std::string& file);
  // The network if it can judge this position, else null.
  const Network* network_for(const Position& position, const Rules& rules) const;
  // Whether either network judges this position.
  bool has_network_for(const Position& position, const Rules& rules) const;
  // The mover's lead, without searching.
  int evaluate(const Position& position, const Rules& rules) const;
};

// The Chinese-checkers search for any number of armies, with all that it owns.
class Searcher {
 public:
  Searcher(std::size_t hash_megabytes, Style style)
      : style_(std::move(style)), table_(hash_megabytes), hash_megabytes_(hash_megabytes) {}

  const Style& style() const { return style_; }
  void set_style(Style style) { style_ = std::move(style); }
  // Both throw Error, and change nothing, if the system refuses.
  void set_threads(int threads) { pool_ = std::make_unique<ThreadPool>(threads); }
  void set_hash(std::size_t megabytes) {
    table_.resize(megabytes);
    table_.clear(*pool_);
    hash_megabytes_ = megabytes;
  }
  void forget();

  // The report has no line if the goals have ended the game, or if the limits allow no legal move.
  Report search(const Game& game, const Limits& limits, const SearchControl& control, const Reporter& reporter = {});

 private:
  Style style_;
  HashTable table_;
  std::size_t hash_megabytes_;
  std::unique_ptr<ThreadPool> pool_ = std::make_unique<ThreadPool>(1);
  Racer racer_;
  HabitWatch watch_;
};

}  // namespace yueqi::checkers

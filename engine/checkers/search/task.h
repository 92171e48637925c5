#pragma once

#include <atomic>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/checkers/eval/classic.h"
#include "engine/checkers/eval/multiplayer_network.h"
#include "engine/checkers/eval/network.h"
#include "engine/checkers/rules/game.h"
#include "engine/checkers/search/parameters.h"
#include "engine/search/hash_table.h"
#include "engine/search/report.h"
#include "engine/search/time_budget.h"

namespace yueqi::checkers {

// A move that the search may play.
struct Candidate {
  Move move;
  int bias = 0;  // added to its score: a weak level's misjudgement
};

// One search: what is asked, and what its threads share.
struct Task {
  const Game& game;
  std::vector<Candidate> candidates;  // never empty
  Limits limits;
  TimeBudget budget;
  const SearchControl& control;
  const Reporter& reporter;

  const Classic& classic;
  const Network* network;  // null unless it is wanted and knows this kind of game
  const Parameters& parameters;
  HashTable& table;
  const MultiplayerNetwork* multiplayer_network = nullptr;  // likewise
  std::size_t tree_bytes = 0;                               // for the multiplayer search
  Habits habits{};                                          // likewise; the mover is careful

  std::atomic<std::uint64_t> nodes = 0;
  std::atomic<bool> done = false;  // the main thread has its answer

  // `own_nodes` are those that the caller has not yet added to `nodes`.
  bool must_stop(std::uint64_t own_nodes = 0) const {
    return done || control.stopped() || (limits.nodes && nodes + own_nodes >= *limits.nodes) ||
           budget.past_hard_limit(control);
  }
  bool should_stop(double time_scale = 1.0) const {
    return must_stop() || (limits.soft_nodes && nodes >= *limits.soft_nodes) ||
           budget.past_soft_limit(control, time_scale);
  }

  Report report(std::vector<Line> lines) const { return {std::move(lines), nodes, control.elapsed(), table.fill()}; }
};

// The moves as text, up to the first that is illegal.
std::vector<std::string> legal_line(const Game& game, std::span<const Move> moves);

}  // namespace yueqi::checkers

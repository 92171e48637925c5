#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace yueqi {

using Milliseconds = std::chrono::milliseconds;

// The clock of the player to move.
struct Clock {
  Milliseconds left{0};
  Milliseconds increment{0};
  int moves_to_go = 0;      // 0: the time must last for the rest of the game
  Milliseconds byoyomi{0};  // for each move once `left` has run out; what a move leaves of it is lost
};

// What one search is asked for. The first limit reached ends it; with none it runs until it is stopped.
struct Limits {
  std::optional<Clock> clock;
  std::optional<Milliseconds> move_time;
  std::optional<int> depth;
  std::optional<std::uint64_t> nodes;
  std::optional<std::uint64_t> soft_nodes;  // start no new iteration past this count
  std::optional<int> mate;                  // look for a win in at most this many moves
  Milliseconds overhead{0};                 // kept back from the clock for the trip to the GUI
  bool infinite = false;
  bool ignores_tablebases = false;
  int multi_pv = 1;
  std::vector<std::string> search_moves;  // if not empty, the only root moves
  std::vector<std::string> banned_moves;
  bool studies_vault_move = false;  // search a move from the vault to these limits, and not just for a moment

  bool is_timed() const { return clock || move_time; }
  bool is_bounded() const { return !infinite && (is_timed() || depth || nodes || soft_nodes || mate); }
};

}  // namespace yueqi

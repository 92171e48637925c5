#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/sentence.h"
#include "engine/search/hash_table.h"
#include "engine/search/limits.h"
#include "engine/search/report.h"
#include "engine/search/search_control.h"
#include "protocol/api/referee.h"
#include "protocol/api/settings.h"

namespace yueqi {

// What the hash table holds on a position.
struct HashProbe {
  std::string move;  // may be empty
  Score score;
  Bound bound = Bound::none;
  int depth = 0;
};

// A move that the vault knows, with the results for the side that makes it.
struct BookMove {
  std::string move;
  std::uint32_t games = 0;
  std::uint32_t wins = 0;
  std::uint32_t draws = 0;
  std::uint32_t losses = 0;
  std::uint32_t weight = 0;     // from an imported book, which knows no games
  std::optional<Score> eval{};  // backed up from the positions below
  std::uint64_t nodes = 0;      // spent on those
  std::string note{};
};

// What has come of Settings::tablebase_path.
struct TablebaseStatus {
  int tables = 0;
  Sentences left_out;  // "FILE: why". A search that meets a damaged block adds to these.
};

// What the static score is made of.
struct Evaluation {
  struct Term {
    std::string_view name;
    std::vector<int> by_seat;
  };
  struct Phase {
    int value;  // 0 is the ending
    int full;
  };

  std::vector<std::string> seats;  // their names
  int seat_to_move = 0;
  std::vector<Term> terms;  // of the classic evaluation
  std::vector<int> totals;  // of the terms, by seat
  std::optional<Phase> phase;
  // For the player to move.
  int classic = 0;
  std::optional<int> network;  // none where the network does not apply
};

// One game's engine. A position is a referee of the same game and rules. The const members may be called from
// another thread while search() runs; the others may not.
class Player {
 public:
  virtual ~Player() = default;

  // Throws Error if a setting cannot be applied, such as memory that is refused or a damaged file. Calling it again
  // with the earlier settings then restores them all.
  virtual void configure(const Settings& settings) = 0;
  // Forgets what earlier searches learned.
  virtual void new_game() = 0;

  // Returns when a limit is reached, when `control` is stopped, or when there is nothing left to find out; holding a
  // reply back during `go infinite` or pondering is the caller's job. The result has a line whenever there is a legal
  // move that the limits allow, even if `control` was stopped beforehand or the game is already drawn. Entries of
  // search_moves and banned_moves that are not legal moves are ignored.
  virtual Report search(const Referee& position, const Limits& limits, SearchControl& control,
                        const Reporter& reporter) = 0;

  // The static score for the player to move.
  virtual int evaluate(const Referee& position) const = 0;
  virtual Evaluation explain(const Referee& position) const = 0;
  // The most played first.
  virtual std::vector<BookMove> book_moves(const Referee& /*position*/) const { return {}; }
  virtual std::optional<HashProbe> probe(const Referee& /*position*/) const { return std::nullopt; }
  // Nothing if no folder is set, or the game has no tables.
  virtual std::optional<TablebaseStatus> tablebases() const { return std::nullopt; }
};

}  // namespace yueqi

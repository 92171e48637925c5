// Endgame tables, as the search and the tools use them.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/xiangqi/rules/outcome.h"

namespace yueqi::xiangqi {

namespace tablebase {
class BlockCache;
class TableFolder;
}  // namespace tablebase

enum class TableResult : std::int8_t { loss = -1, draw, win };

constexpr TableResult operator-(TableResult result) { return static_cast<TableResult>(-static_cast<int>(result)); }
constexpr std::string_view name_of(TableResult result) {
  return result == TableResult::win ? "win" : result == TableResult::draw ? "draw" : "loss";
}

// What a table says for the side to move, with no history and no no-capture limit. A draw has no distances.
struct TableProbe {
  TableResult result = TableResult::draw;
  int dtm = 0;  // plies to mate
  // Plies to the next capture or mate, if the winner hurries to it. A capture by the loser counts two.
  int dtc = 0;
  // Falls with each best quiet move. It is the dtc, unless the position is won `by_rule`.
  int steps = 0;
  // The loser can put off the next capture for ever, but only by a forbidden repetition. The dtc is then an estimate.
  bool by_rule = false;
  // False where the dtm may leave out checks and chases that only delay the end.
  bool exact_dtm = true;

  // A draw if the next capture or mate would come after the no-capture limit.
  TableResult within_limit(int no_capture_plies, const Rules& rules) const {
    const bool late = rules.no_capture_limit() > 0 && no_capture_plies + dtc > rules.no_capture_limit();
    return late ? TableResult::draw : result;
  }
};

struct TableMove {
  Move move;
  // For the side that moves, with distances that count the move. Nothing if the table after it is missing.
  std::optional<TableProbe> probe;
  // The same in this game, with its repetitions and its no-capture count.
  TableResult result = TableResult::loss;
  // Playing any of the best moves, turn after turn, keeps the result and brings a win nearer.
  bool best = false;
};

// All members may be called from many threads at once.
class Tablebases {
 public:
  static constexpr int default_cache_megabytes = 64;

  // `folder` is UTF-8. Throws Error if it cannot be listed; a bad file in it is only left out.
  explicit Tablebases(std::string_view folder, int cache_megabytes = default_cache_megabytes);
  ~Tablebases();

  int size() const;
  // "FILE: why" for each file that is not used. A large table joins them when a probe meets its damaged block.
  Sentences left_out() const;

  // False for nearly every position without a table, in a few instructions.
  bool may_have(const Position& position) const {
    return count_of(position.pieces() & attacking_pieces) <= most_attackers_;
  }

  // Nothing if there is no table, or if `rule` might give another result than the table's own rule set. A position
  // without attackers is a draw. Allocates only while the cache fills.
  std::optional<TableProbe> probe(const Position& position, RepetitionRule rule) const noexcept;

  // Every legal move, the best first. Empty if the tables do not show how to keep the position's result.
  std::vector<TableMove> rank_moves(const Game& game, const Rules& rules) const;

  const tablebase::TableFolder& folder() const { return *folder_; }

 private:
  std::unique_ptr<tablebase::TableFolder> folder_;
  std::unique_ptr<tablebase::BlockCache> cache_;
  int most_attackers_ = -1;
};

}  // namespace yueqi::xiangqi

// What a search tells its caller, in any game.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/search/limits.h"

namespace yueqi {

// For the player to move.
struct Score {
  // In xiangqi a pawn is near 100 and a knight or cannon near 400; other games keep to a like scale.
  int value = 0;
  // Set for a proven result: won in that many plies if above 0, else lost.
  std::optional<int> mate_plies;
  // The same for a win or loss that a tablebase gives, where the plies are an estimate. Never set with mate_plies.
  std::optional<int> tablebase_plies{};

  // The plies as UCI counts them: the winner's own moves, negative when losing.
  int mate_moves() const { return *mate_plies > 0 ? (*mate_plies + 1) / 2 : *mate_plies / 2; }
};

// In thousandths.
struct Wdl {
  int win = 0;
  int draw = 0;
  int loss = 0;
};

struct Line {
  int depth = 0;
  int selective_depth = 0;
  Score score;
  std::optional<Wdl> wdl;
  std::vector<std::string> moves;  // legal, and never empty
  // Chinese checkers: by seat, the chance in thousandths that its army or team wins. Empty for one army.
  std::vector<int> chances{};
  // The search was cut short after the first move had proved at least this good. The line may then be short.
  bool is_lower_bound = false;
};

struct Report {
  std::vector<Line> lines;  // the move to play leads the first line; none if there is no move to play
  std::uint64_t nodes = 0;
  Milliseconds elapsed{0};
  int hash_fill = 0;  // thousandths
  bool from_vault = false;
  std::uint64_t tablebase_hits = 0;

  std::uint64_t nodes_per_second() const { return nodes * 1000 / (elapsed.count() > 0 ? elapsed.count() : 1); }
};

// Called on the searching thread after each iteration. May be empty.
using Reporter = std::function<void(const Report&)>;

}  // namespace yueqi

// What a format has no room for, gathered over the games that are written in it.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <set>
#include <string>
#include <string_view>

#include "engine/base/sentence.h"
#include "vault/records/record.h"

namespace yueqi::vault {

class Losses {
 public:
  enum class Kind : std::uint8_t {
    moves,
    counters,
    result,
    variations,
    comments,
    marks,
    placing,     // marks, and comments before a move, have joined the comment after it
    tags,        // these three come with names
    tag_ends,    // cut off
    characters,  // replaced
  };

  void add(Kind kind, std::string_view name = {});
  // Each adds only what the game has. A tag that only says "?" is no loss.
  void add_tags(const Record& game, const std::function<bool(std::string_view tag)>& is_kept = {});
  void add_counters(const Record& game);
  void add_placing(const Record& game);
  // For a format of the main line alone.
  void add_all_but_moves(const Record& game);

  bool has(Kind kind) const { return has_[static_cast<int>(kind)]; }
  bool has(Kind kind, std::string_view name) const { return names_[static_cast<int>(kind)].contains(name); }
  // One sentence on them all; empty if there is none.
  Sentence report() const;

 private:
  static constexpr int kind_count = 10;
  std::array<bool, kind_count> has_{};
  std::array<std::set<std::string, std::less<>>, kind_count> names_;
};

}  // namespace yueqi::vault

// The one place that spells PGN, for either game.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "vault/records/record_rules.h"

namespace yueqi::vault {

// One game. Tags may be added at any time, and the move text in its order.
class PgnWriter {
 public:
  enum class Layout : std::uint8_t {
    filled,  // lines of up to 80 bytes, with the move number again after each interruption
    rounds   // a line for each round of the main line
  };

  // Writes the Game tag.
  PgnWriter(Variant variant, Layout layout, Notation notation = Notation::iccs);

  void tag(std::string_view name, std::string_view value);
  // What a reader needs to know of the moves: xiangqi's Format, or the Variant of checkers.
  void notation_tag();
  const std::string& tag_lines() const { return tags_; }

  // `text` is in the writer's notation. `opens_round` is true for the first seat's moves.
  void move(int round, bool opens_round, std::string_view text);
  void nag(int number);
  // An empty one is left out.
  static bool replaces_in_comment(char sign);
  void comment(std::string_view text);
  void open_variation();
  void close_variation();
  // Whatever comes next starts a line.
  void end_line() { line_has_ended_ = true; }

  // The whole game, ending with a line feed.
  std::string finish(std::string_view result);

 private:
  void put(std::string_view word);

  Variant variant_;
  Layout layout_;
  Notation notation_;
  std::string tags_;
  std::string moves_;
  std::size_t line_start_ = 0;
  int depth_ = 0;  // of variations
  bool line_has_ended_ = false;
  bool needs_number_ = true;
};

}  // namespace yueqi::vault

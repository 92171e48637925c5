// The one place that spells PGN, for either game.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "vault/notation/notation.h"

namespace yueqi::vault {

// The tag that holds a rule set other than the Asian one, by the name that --repetition-rule takes.
constexpr std::string_view repetition_rule_tag = "RepetitionRule";
// The tags that hold the version of a saved game, and of a puzzle.
constexpr std::string_view saved_format_tag = "YueqiFormat";
constexpr std::string_view puzzle_format_tag = "YueqiPuzzle";

// The text in braces; empty if it is.
std::string pgn_comment(std::string_view text);

// One game. Tags may be added at any time, and the move text in its order.
class PgnWriter {
 public:
  enum class Layout : std::uint8_t {
    filled,  // lines of up to 80 bytes, with the move number again after each interruption
    rounds   // a line for each round of moves
  };

  // `variant` is "xiangqi", or "checkers" and its armies. Writes the Game tag.
  PgnWriter(std::string_view variant, Layout layout, Notation notation = Notation::iccs);

  void tag(std::string_view name, std::string_view value);
  // What a reader needs to know of the moves: xiangqi's Format, or the Variant of checkers.
  void notation_tag();
  const std::string& tag_lines() const { return tags_; }

  // `text` is in the writer's notation. `opens_round` is true for the first seat's moves.
  void move(int round, bool opens_round, std::string_view text);
  void nag(int number);
  // An empty one is left out.
  void comment(std::string_view text);
  // Comments, marks and variations that are PGN already.
  void verbatim(std::string_view text) {
    if (!text.empty()) put(text);
  }
  void open_variation();
  void close_variation();
  // Whatever comes next starts a line.
  void end_line() { line_has_ended_ = true; }

  // The whole game, ending with a line feed.
  std::string finish(std::string_view result);

 private:
  void put(std::string_view word);
  bool is_xiangqi() const { return variant_ == "xiangqi"; }

  std::string variant_;
  Layout layout_;
  Notation notation_;
  std::string tags_;
  std::string moves_;
  std::size_t line_start_ = 0;
  bool line_has_ended_ = false;
  bool needs_number_ = true;
};

}  // namespace yueqi::vault

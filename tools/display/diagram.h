// `yueqi diagram`.
#pragma once

#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

#include "protocol/api/settings.h"
#include "tools/display/drawing.h"

namespace yueqi::diagram {

struct DiagramOptions {
  std::vector<std::string> fen;  // its words
  std::vector<std::string> moves;
  std::string variant;  // empty: told from the FEN
  std::string notation = "iccs";
  RuleSettings rules;
  Look look;
  std::string title;
  std::optional<std::string> caption;  // default: who is to move, or how the game ended
  std::vector<std::string> arrows;     // two points or more each, or a legal move in any notation
  std::vector<std::string> circles;    // points
  bool hides_last_move = false;
  bool unchecked = false;  // xiangqi: take any board
  std::string output;      // empty: the stream
  bool force = false;
};

constexpr std::size_t longest_diagram_text = 2000;  // in bytes, of the title and of the caption

// A whole SVG file. Both throw Error.
std::string diagram_svg(const DiagramOptions& options);
void run_diagram(const DiagramOptions& options, std::ostream& out);

}  // namespace yueqi::diagram

// The lines in another engine's `info`.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "protocol/api/player.h"
#include "tools/match/config.h"

namespace yueqi::study {

// Of one xiangqi search. Whatever the engine prints, nothing here throws.
class OutsideLines {
 public:
  // The position must outlive this.
  OutsideLines(match::Protocol protocol, const Referee& position) : protocol_(protocol), position_(position) {}

  // Takes any line of the engine's output. True if it has changed the report's lines.
  bool read(std::string_view text);
  // Puts the move that the engine chose first. False if it has given no score.
  bool settle_on(const std::string& move);
  // Each line is cut before its first illegal move, and has a first move of its own.
  Report report(Milliseconds elapsed) const;

 private:
  std::vector<std::string> legal_start(std::span<const std::string_view> moves) const;

  match::Protocol protocol_;
  const Referee& position_;
  int depth_ = 0;
  std::uint64_t nodes_ = 0;
  std::map<int, Line> lines_;  // by their multipv
  std::optional<Line> last_;   // the latest score of the first, which may be a bound and may have no moves
};

}  // namespace yueqi::study

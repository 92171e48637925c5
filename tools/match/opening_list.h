// The distinct openings of some files, which may be lists with one a line or anything that `convert` reads.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "tools/match/config.h"

namespace yueqi::match {

class OpeningList {
 public:
  // Each opening is cut to the configuration's plies. With `joins_mirrors`, a position repeats its mirror image too.
  explicit OpeningList(const MatchConfig& config, bool joins_mirrors = false);

  // These throw Error for a bad line of a list, and for a file without any opening. A bad game is left out.
  void read_files(std::span<const std::string> paths, std::uint64_t largest_file);
  void read(std::string_view bytes, const std::string& name = {});

  // In the referee's spelling, which is far smaller than a PositionText. No two end in the same position.
  std::vector<std::string> lines;
  std::int64_t repeats = 0;
  // Of the first games that were left out, and of the number of the rest.
  Sentences warnings() const;

 private:
  // Throws Error if it cannot start a game.
  void add(PositionText position);
  void read_lines(std::string_view text);
  // Returns whether all was well. Throws Error unless it finds an opening.
  bool read_records(std::string_view bytes, const std::string& name);

  const MatchConfig& config_;
  bool joins_mirrors_;
  std::unique_ptr<Referee> referee_;
  std::vector<int> sides_;
  std::unordered_set<std::uint64_t> positions_;
  Sentences faults_;
  std::int64_t fault_count_ = 0;
};

}  // namespace yueqi::match

#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "protocol/api/referee.h"

namespace yueqi::play {

// A checkers move in two keys: a man by 0-9, then one of its destinations by 0-9 and a-z.
class ManPicker {
 public:
  bool holds_man() const { return !man_.empty(); }
  void drop() { man_.clear(); }

  // By cell: the mover's men, or the picked man as '*' and its destinations.
  std::map<std::string, char> labels(const Referee& referee) const;
  std::string question(const Referee& referee) const;

  // Returns the move once the second key completes it. Throws Error if the key labels nothing.
  std::optional<std::string> press(char key, const Referee& referee);

 private:
  std::vector<std::string> choices(const Referee& referee) const;

  std::string man_;  // its cell
};

}  // namespace yueqi::play

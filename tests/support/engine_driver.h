#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tools/match/process.h"

namespace yueqi::testing {

// Talks to engine_command() as a GUI does. Throws Error if an awaited line does not come.
class EngineDriver {
 public:
  using Lines = std::vector<std::string>;

  explicit EngineDriver(const std::vector<std::string>& arguments = {});
  explicit EngineDriver(const match::Command& command) : process_(command) {}

  // Adds the last newline.
  void send(std::string_view lines);
  // The lines up to and including the first that starts with `prefix`.
  Lines until(std::string_view prefix);
  // Everything printed in answer to `lines`, found by a following `isready`.
  Lines ask(std::string_view lines);
  // Sends lines that end in a `go`, and returns all up to its bestmove or nobestmove.
  Lines search(std::string_view lines);
  // Closes the input and returns the remaining output. Throws Error unless the engine then exits with 0.
  Lines finish();

 private:
  bool read(std::string& line);

  match::ChildProcess process_;
};

int count_starting(const EngineDriver::Lines& lines, std::string_view prefix);
// The word after `key` in the last line that has that word; empty if none has.
std::string last_value(const EngineDriver::Lines& lines, std::string_view key);

}  // namespace yueqi::testing

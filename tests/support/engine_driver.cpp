#include "tests/support/engine_driver.h"

#include <algorithm>
#include <cstdlib>

#include "engine/base/error.h"
#include "engine/base/files.h"
#include "engine/base/text.h"
#include "tests/support/places.h"
#include "tests/support/run.h"

namespace yueqi::testing {
namespace {

// Only a hang takes this long, even under sanitizers on a busy machine.
match::Deadline patience() { return match::after(std::chrono::seconds(120)); }

}  // namespace

EngineDriver::EngineDriver(const std::vector<std::string>& arguments) : process_(engine_command(arguments)) {}

void EngineDriver::send(std::string_view lines) {
  if (!process_.write(std::string(lines) + "\n", patience())) fail("the engine does not read its input");
}

bool EngineDriver::read(std::string& line) {
  const auto outcome = process_.read_line(line, patience());
  if (outcome == match::ChildProcess::Read::closed) return false;
  if (outcome != match::ChildProcess::Read::line) fail("the engine hangs");
  if (line.size() >= 1000) fail("an output line has {} bytes", line.size());
  return true;
}

EngineDriver::Lines EngineDriver::until(std::string_view prefix) {
  Lines lines;
  while (read(lines.emplace_back())) {
    if (lines.back().starts_with(prefix) || (prefix == "bestmove" && lines.back() == "nobestmove")) return lines;
  }
  fail("the engine ended before {}: {}", prefix, process_.error_output());
}

EngineDriver::Lines EngineDriver::ask(std::string_view lines) {
  send(std::string(lines) + "\nisready");
  Lines answer = until("readyok");
  answer.pop_back();
  return answer;
}

EngineDriver::Lines EngineDriver::search(std::string_view lines) {
  send(lines);
  return until("bestmove");
}

EngineDriver::Lines EngineDriver::finish() {
  process_.close_input();
  Lines lines;
  for (std::string line; read(line);) lines.push_back(line);
  const auto status = process_.wait(patience());
  if (!status || status->code != 0 || status->signal != 0) fail("no clean exit: {}", process_.error_output());
  return lines;
}

int count_starting(const EngineDriver::Lines& lines, std::string_view prefix) {
  return static_cast<int>(std::ranges::count_if(lines, [&](const auto& line) { return line.starts_with(prefix); }));
}

std::string last_value(const EngineDriver::Lines& lines, std::string_view key) {
  std::string value;
  for (const std::string& line : lines) {
    const auto words = split_words(line);
    const auto found = std::ranges::find(words, key);
    if (words.end() - found > 1) value = found[1];
  }
  return value;
}

}  // namespace yueqi::testing

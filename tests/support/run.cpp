#include "tests/support/run.h"

#include <cstdlib>

#include "engine/base/files.h"
#include "engine/base/text.h"
#include "tests/support/places.h"

namespace yueqi::testing {

Ran run_to_end(const match::Command& command, std::string_view input) {
  const match::Deadline deadline = match::after(std::chrono::minutes(5));
  match::ChildProcess child(command);
  child.write(input, deadline);
  child.close_input();
  Ran ran;
  for (std::string line; child.read_line(line, deadline) == match::ChildProcess::Read::line;) ran.output += line + '\n';
  const auto status = child.wait(deadline);
  if (status && status->signal == 0) ran.code = status->code;
  ran.errors = child.error_output();
  return ran;
}

match::Command engine_command(const std::vector<std::string>& arguments) {
  match::Command command{path_text(program("yueqi")), {}, {}};
  if (const char* other = std::getenv("YUEQI_ENGINE")) {
    const auto words = split_words(other);
    command.program = words.at(0);
    command.arguments.assign(words.begin() + 1, words.end());
  }
  command.arguments.insert(command.arguments.end(), arguments.begin(), arguments.end());
  return command;
}

}  // namespace yueqi::testing

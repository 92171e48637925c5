#include "protocol/session/serve.h"

#include <sstream>

#include "engine/base/text.h"
#include "protocol/session/session.h"

namespace yueqi {
namespace {

// Keeps just enough of an overlong line for the session to refuse it. False at the end of the input.
bool read_line(std::streambuf& input, std::string& line) {
  line.clear();
  for (int letter = input.sbumpc(); letter != '\n'; letter = input.sbumpc()) {
    if (letter == std::streambuf::traits_type::eof()) return !line.empty();
    if (line.size() <= Session::longest_line + 4) line += static_cast<char>(letter);
  }
  if (line.ends_with('\r')) line.pop_back();
  return true;
}

}  // namespace

bool name_asks_for_ranks_from_one(std::string_view program_path) {
  const std::string name = lower_case(program_path.substr(program_path.find_last_of("/\\") + 1));
  return name.find("ranks-from-one") != std::string::npos;
}

void serve(std::istream& input, std::ostream& output, bool ranks_from_one) {
  Session session([&](std::string_view lines) { output << lines << std::flush; }, ranks_from_one);
  for (std::string line; read_line(*input.rdbuf(), line);) {
    if (!session.handle(line)) return;
  }
  session.end_of_input();
}

void serve_arguments(std::span<const std::string> arguments, std::ostream& output, bool ranks_from_one) {
  std::istringstream command(join(arguments));
  serve(command, output, ranks_from_one);
}

}  // namespace yueqi

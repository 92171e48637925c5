#include "protocol/session/serve.h"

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

void serve(std::istream& input, std::ostream& output, bool ranks_from_one) {
  Session session([&](std::string_view lines) { output << lines << std::flush; }, ranks_from_one);
  for (std::string line; read_line(*input.rdbuf(), line);) {
    if (!session.handle(line)) return;
  }
  session.end_of_input();
}

}  // namespace yueqi

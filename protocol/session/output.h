#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

namespace yueqi {

// The one writer of the protocol's output. Lines from different threads never mix.
class Output {
 public:
  // Takes whole lines, each ending in a newline, and must flush them.
  using Sink = std::function<void(std::string_view)>;

  // Some adapters garble longer lines.
  static constexpr std::size_t longest_line = 990;

  explicit Output(Sink sink) : sink_(std::move(sink)) {}

  void write(const std::vector<std::string>& lines);
  void write_line(std::string line) { write({std::move(line)}); }

  // From here on, adds every line of input and output to that file, or to none if the name is empty. Throws Error.
  void log_to(std::string_view file);
  void log_input(std::string_view line);

 private:
  Sink sink_;
  std::mutex mutex_;
  std::unique_ptr<std::ostream> log_;
};

}  // namespace yueqi

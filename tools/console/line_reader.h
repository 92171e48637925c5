#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "engine/search/limits.h"

namespace yueqi::terminal {

// Waits for some bytes of standard input, as UTF-8 if they are typed. Empty at its end.
std::string read_standard_input();

// Lines that another thread reads, so that waiting for one never keeps the caller from Ctrl-C or the network.
class LineReader {
 public:
  // A longer line is cut to one byte more than this.
  static constexpr std::size_t longest_line = std::size_t{256} << 10;

  // `source` returns the next bytes, or none at the end. It may be called after this object is gone.
  explicit LineReader(std::function<std::string()> source = read_standard_input);
  LineReader(const LineReader&) = delete;
  LineReader& operator=(const LineReader&) = delete;
  ~LineReader();

  // The next line, if it comes in time. LF, CR and CRLF end a line, and a byte-order mark is dropped.
  std::optional<std::string> peek(Milliseconds patience);
  std::optional<std::string> take(Milliseconds patience);
  // Waits as long as it takes; nothing at the end of the input or on an interrupt.
  std::optional<std::string> next();
  // Whether every line has been taken.
  bool ended() const;

 private:
  struct Shared;
  std::shared_ptr<Shared> shared_;
};

// Throws Error for a line that the reader had to cut.
void check_line_length(std::string_view line);

}  // namespace yueqi::terminal

// A child process behind pipes, the same on every system.
#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>
#include "engine/base/sentence.h"

namespace yueqi::match {

using Deadline = std::chrono::steady_clock::time_point;

inline Deadline after(std::chrono::steady_clock::duration wait) { return std::chrono::steady_clock::now() + wait; }

// All in UTF-8. No shell sees any of it.
struct Command {
  std::string program;  // looked for in `folder` first; then a path counts from here, and a bare name is found on PATH
  std::vector<std::string> arguments;
  std::string folder;  // where it runs; empty for our own working folder
};

struct ExitStatus {
  int code = 0;    // if it exited by itself
  int signal = 0;  // above 0 if a signal ended it

  Sentence wording() const;
};

// The child and all that it starts end with this object, and with this process even if that is killed. On Linux the
// child also ends with the thread that started it.
class ChildProcess {
 public:
  enum class Read : std::uint8_t { line, timeout, closed, too_long };
  static constexpr std::size_t longest_line = std::size_t{1} << 20;

  // Throws Error if the program cannot be started.
  explicit ChildProcess(const Command& command);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  // False if the child has not taken all of `text` by the deadline. That a child has ended shows in read_line().
  bool write(std::string_view text, Deadline deadline);
  void close_input();

  // The next line of standard output, without its LF or CRLF. A last line needs neither.
  Read read_line(std::string& line, Deadline deadline);
  // The end of what the child wrote to standard error up to the last read_line(), at most 4 KiB.
  const std::string& error_output() const { return errors_; }

  // None if the child still runs at the deadline.
  std::optional<ExitStatus> wait(Deadline deadline);
  // The system's number for the process.
  std::int64_t id() const;

 private:
  struct System;

  // Waits for either output stream, and adds what came to output_ or errors_, or sets closed_.
  void receive(Deadline deadline);
  void note_errors(std::string_view text);
  // For the system's waiting calls: never negative, and at most a minute.
  static int milliseconds_until(Deadline deadline);
  // The program's full path if it is in the command's folder or is given as a path, else its bare name.
  static std::string locate(const Command& command);
  [[noreturn]] static void fail_to_start(const Command& command, const Sentence& cause);

  std::unique_ptr<System> system_;
  std::string output_;
  std::size_t taken_ = 0;  // how much of output_ has been handed out
  std::string errors_;
  bool closed_ = false;
};

}  // namespace yueqi::match

#pragma once

#include <cstdint>
#include <cstdio>
#include <memory>
#include <string>
#include <string_view>

namespace yueqi::match {

// A file that only grows. Failures throw Error with its name.
class AppendFile {
 public:
  explicit AppendFile(const std::string& name);

  // The text has reached the system when this returns, so killing the process does not lose it.
  void append(std::string_view text);
  // Waits until all of it has reached the disk.
  void sync();
  // 0 for a device or a pipe.
  std::uint64_t size() const;

 private:
  struct Closer {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };

  [[noreturn]] void fail_to_write() const;

  std::string name_;
  std::unique_ptr<std::FILE, Closer> file_;
};

}  // namespace yueqi::match

#pragma once

#include <filesystem>
#include <fstream>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

namespace yueqi::xiangqi::tablebase {

// Keeps a table's finished blocks on disk while the generator needs the memory. Members throw Error.
class Spill {
 public:
  struct Ticket {
    std::uint64_t offset = 0;
    std::size_t size = 0;
  };

  explicit Spill(const std::filesystem::path& folder);
  ~Spill();

  // Many threads may call this at once.
  Ticket put(std::string_view block);
  std::vector<std::string> take(const std::vector<Ticket>& tickets);

 private:
  void check() const;

  std::filesystem::path path_;
  std::fstream file_;
  std::mutex mutex_;
  std::uint64_t size_ = 0;
};

}  // namespace yueqi::xiangqi::tablebase

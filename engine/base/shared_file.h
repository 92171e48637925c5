#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>

namespace yueqi {

// A large regular file that is read in pieces, by any thread, while other programs may delete it or cut it short. It
// holds no file descriptor, so there may be thousands.
class SharedFile {
 public:
  // Throws Error with the file's name.
  explicit SharedFile(const std::filesystem::path& path);

  std::uint64_t size() const { return size_; }
  // The piece must lie within size(). False if the file is gone, or has another size by now.
  bool read(std::uint64_t offset, std::span<char> into) const noexcept;

 private:
  std::uint64_t size_ = 0;
#ifdef _WIN32
  std::shared_ptr<const void> view_;  // Windows does not let a mapped file shrink
#else
  std::filesystem::path path_;  // reading a mapped file that has shrunk would end the process
#endif
};

}  // namespace yueqi

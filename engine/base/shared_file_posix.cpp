#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include "engine/base/files.h"
#include "engine/base/shared_file.h"
#include "engine/base/system_error.h"

namespace yueqi {

// Without O_NONBLOCK, opening a named pipe would wait for its writer.
constexpr int for_reading = O_RDONLY | O_CLOEXEC | O_NONBLOCK;

SharedFile::SharedFile(const std::filesystem::path& path) : path_(std::filesystem::absolute(path)) {
  const int file = open(path_.c_str(), for_reading);
  const auto refuse = [&](const Sentence& why) {
    if (file >= 0) close(file);
    fail("cannot read {}: {}", path_text(path), why);
  };
  struct stat status {};
  if (file < 0 || fstat(file, &status) != 0) refuse(cause_of(errno));
  if (!S_ISREG(status.st_mode)) refuse(sentence("it is not a regular file"));
  size_ = status.st_size;
  close(file);
}

bool SharedFile::read(std::uint64_t offset, std::span<char> into) const noexcept {
  const int file = open(path_.c_str(), for_reading);
  if (file < 0) return false;
  struct stat status {};
  const bool is_whole = pread(file, into.data(), into.size(), static_cast<off_t>(offset)) == std::ssize(into) &&
                        fstat(file, &status) == 0 && static_cast<std::uint64_t>(status.st_size) == size_;
  close(file);
  return is_whole;
}

}  // namespace yueqi

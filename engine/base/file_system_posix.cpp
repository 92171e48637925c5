#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include "engine/base/file_lock.h"
#include "engine/base/file_system.h"
#include "engine/base/standard_streams.h"

namespace yueqi {

std::FILE* file_system::open_to_write(const std::filesystem::path& path) { return std::fopen(path.c_str(), "wbe"); }

bool file_system::flush_to_disk(std::FILE* file) { return fsync(fileno(file)) == 0; }

std::error_code file_system::rename_durably(const std::filesystem::path& from, const std::filesystem::path& to) {
  std::error_code error;
  std::filesystem::rename(from, to, error);
  if (error) return error;
  // A folder may be writable and not readable, and some file systems cannot sync one.
  const int folder = open(to.has_parent_path() ? to.parent_path().c_str() : ".", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (folder < 0) return {};
  if (fsync(folder) != 0 && (errno == EIO || errno == ENOSPC)) error = {errno, std::generic_category()};
  close(folder);
  return error;
}

void use_binary_mode(std::FILE* /*stream*/) {}

bool FileLock::try_take(std::error_code& error) {
  for (;;) {
    const int file = open(path_.c_str(), O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (file < 0) {
      error = {errno, std::generic_category()};
      return false;
    }
    // Where the file system has no locks, work goes on without one.
    if (flock(file, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
      close(file);
      return false;
    }
    // The last holder may have removed the file between our opening and our locking it.
    struct stat held {};
    struct stat named {};
    if (fstat(file, &held) == 0 && stat(path_.c_str(), &named) == 0 && held.st_ino == named.st_ino) {
      handle_ = file;
      return true;
    }
    close(file);
  }
}

void FileLock::release() {
  unlink(path_.c_str());
  close(static_cast<int>(handle_));
}

}  // namespace yueqi

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <limits>

#include "engine/base/files.h"
#include "engine/base/mapped_file.h"
#include "engine/base/system_error.h"

namespace yueqi {

MappedFile::MappedFile(const std::filesystem::path& path) {
  // Without O_NONBLOCK, opening a named pipe would wait for its writer.
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  const auto refuse = [&](const Sentence& why) {
    if (file >= 0) close(file);
    fail("cannot read {}: {}", path_text(path), why);
  };
  struct stat status {};
  if (file < 0 || fstat(file, &status) != 0) refuse(cause_of(errno));
  if (!S_ISREG(status.st_mode)) refuse(sentence("it is not a regular file"));
  if (static_cast<std::uint64_t>(status.st_size) > std::numeric_limits<std::size_t>::max())
    refuse(sentence("it is too large"));
  if (const auto size = static_cast<std::size_t>(status.st_size); size > 0) {
    void* start = mmap(nullptr, size, PROT_READ, MAP_SHARED, file, 0);
    if (start == MAP_FAILED) refuse(cause_of(errno));  // NOLINT(performance-no-int-to-ptr)
    bytes_ = {static_cast<const char*>(start), size};
  }
  close(file);
}

MappedFile::~MappedFile() {
  if (!bytes_.empty()) munmap(const_cast<char*>(bytes_.data()), bytes_.size());
}

}  // namespace yueqi

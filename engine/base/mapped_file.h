#pragma once

#include <filesystem>
#include <string_view>

namespace yueqi {

// A whole regular file, mapped for reading. It may be replaced by renaming, but must not shrink while it is mapped.
class MappedFile {
 public:
  // Throws Error with the file's name.
  explicit MappedFile(const std::filesystem::path& path);
  MappedFile(const MappedFile&) = delete;
  MappedFile& operator=(const MappedFile&) = delete;
  ~MappedFile();

  std::string_view bytes() const { return bytes_; }

 private:
  std::string_view bytes_;
};

}  // namespace yueqi

#include "engine/base/files.h"

#include <cerrno>
#include <cstdio>
#include <fstream>

#ifdef _WIN32
#include <windows.h>
#endif

#include "engine/base/file_system.h"
#include "engine/base/random.h"
#include "engine/base/system_error.h"

namespace yueqi {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() { return {errno, std::generic_category()}; }

std::error_code write_to_disk(const fs::path& path, std::string_view content, bool sync) {
  std::FILE* file = file_system::open_to_write(path);
  if (file == nullptr) return last_error();
  const bool written = (content.empty() || std::fwrite(content.data(), content.size(), 1, file) == 1) &&
                       std::fflush(file) == 0 && (!sync || file_system::flush_to_disk(file));
  const std::error_code error = written ? std::error_code{} : last_error();
  return std::fclose(file) == 0 || error ? error : last_error();
}

}  // namespace

fs::path to_path(std::string_view utf8) {
#ifdef _WIN32
  const int size = static_cast<int>(utf8.size());
  std::wstring wide(utf8.size(), L'\0');
  const int units = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, utf8.data(), size, wide.data(), size);
  wide.resize(units > 0 ? units : MultiByteToWideChar(CP_ACP, 0, utf8.data(), size, wide.data(), size));
  return wide;
#else
  return utf8;
#endif
}

std::string path_text(const fs::path& path) {
#ifdef _WIN32
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
#else
  return path.string();
#endif
}

std::uint64_t open_to_read(std::ifstream& stream, const fs::path& path, std::uint64_t size_limit) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (error) fail("cannot read {}: {}", path_text(path), cause_of(error));
  if (!fs::is_regular_file(status)) fail("cannot read {}: it is not a regular file", path_text(path));
  stream.open(path, std::ios::binary | std::ios::ate);
  const auto size = static_cast<std::uint64_t>(stream.tellg());
  if (!stream.seekg(0)) fail("cannot read {}: {}", path_text(path), cause_of(last_error()));
  if (size > size_limit) fail("{} has {} bytes, over the limit of {}", path_text(path), size, size_limit);
  return size;
}

std::string read_file(const fs::path& path, std::uint64_t size_limit) {
  std::ifstream file;
  std::string content(open_to_read(file, path, size_limit), '\0');
  if (!file.read(content.data(), std::ssize(content))) {
    fail("cannot read {}: {}", path_text(path), cause_of(last_error()));
  }
  return content;
}

void write_file_atomically(const fs::path& path, std::string_view content) {
  std::error_code error;
  const fs::file_status old = fs::status(path, error);
  if (fs::exists(old) && !fs::is_regular_file(old)) {
    // A device or a pipe must be written to, not replaced.
    error = write_to_disk(path, content, false);
  } else {
    const fs::path target = fs::exists(old) && fs::is_symlink(path, error) ? fs::canonical(path, error) : path;
    fs::path temporary = target;
    temporary += formatted(".{:08x}.tmp", fresh_seed() >> 32);
    std::error_code ignored;
    error = write_to_disk(temporary, content, true);
    if (!error && fs::exists(old)) fs::permissions(temporary, old.permissions(), ignored);
    if (!error) error = file_system::rename_durably(temporary, target);
    if (error) fs::remove(temporary, ignored);
  }
  if (error) fail("cannot write {}: {}", path_text(path), cause_of(error));
}

}  // namespace yueqi

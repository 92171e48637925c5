// Opening, reading and replacing files. Failures throw Error with the file's name.
#pragma once

#include <cstdint>
#include <filesystem>
#include <iosfwd>
#include <string>
#include <string_view>

#include "engine/base/error.h"

namespace yueqi {

// Between UTF-8 text and paths. Use these, not path's own conversions, which follow the code page on Windows.
// There, text that is not UTF-8 is read in the system's code page, which is what older GUIs send.
std::filesystem::path to_path(std::string_view utf8);
std::string path_text(const std::filesystem::path& path);

// Opens `stream` at the file's start, and returns the size of what it opened: by then the name may be a newer file's.
// Refuses anything but a regular file of at most `size_limit` bytes.
std::uint64_t open_to_read(std::ifstream& stream, const std::filesystem::path& path,
                           std::uint64_t size_limit = UINT64_MAX);

// The file's bytes. Refuses what open_to_read() does, before reading it.
std::string read_file(const std::filesystem::path& path, std::uint64_t size_limit);

// Returns parse(the file's bytes), and puts the file's name in front of an Error from it.
template <typename Parser>
auto parse_file(const std::filesystem::path& path, std::uint64_t size_limit, const Parser& parse) {
  const std::string bytes = read_file(path, size_limit);
  try {
    return parse(bytes);
  } catch (const Error& error) {
    fail("{}: {}", path_text(path), error);
  }
}

// Afterwards the file holds either all of `content` or what it held before, even if the process is killed.
void write_file_atomically(const std::filesystem::path& path, std::string_view content);

}  // namespace yueqi

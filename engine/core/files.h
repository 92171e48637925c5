// Whole-file input and output. Failures throw Error with the file's name.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace yueqi {

// Between UTF-8 text and paths. Use these, not path's own conversions, which follow the code page on Windows.
std::filesystem::path to_path(std::string_view utf8);
std::string path_text(const std::filesystem::path& path);

// Refuses anything but a regular file of at most `size_limit` bytes, before reading it.
std::string read_file(const std::filesystem::path& path, std::uint64_t size_limit);

// Afterwards the file holds either all of `content` or what it held before, even if the process is killed.
void write_file_atomically(const std::filesystem::path& path, std::string_view content);

}  // namespace yueqi

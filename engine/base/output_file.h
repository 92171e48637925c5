// Checks to make before long work whose result goes into a file, so that a slip of the hand loses nothing.
#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>

namespace yueqi {

struct OutputRules {
  static constexpr std::size_t head_bytes = std::size_t{1} << 16;

  // The files that the command reads. "-" is standard input.
  std::span<const std::string> inputs;
  // Gets the first head_bytes of the file to be replaced, unless it is empty. Returns nothing if it may go, or else
  // why not, such as "it is not a match result". May be empty.
  std::function<std::string(std::string_view head)> objection;
  // The user's --force, which lifts every refusal but that the file cannot be written.
  bool force = false;
};

// Throws Error if `file` cannot be written, is one of the inputs, is read-only, or meets with an objection. Devices
// and pipes pass, since writing to them replaces nothing.
void check_output(const std::string& file, const OutputRules& rules);

// Throws Error unless files can be made in the folder or, if it is absent, in the nearest one above it.
void check_output_folder(const std::filesystem::path& folder);

// Up to `size` bytes from the start of a regular file. Throws Error.
std::string read_file_head(const std::filesystem::path& path, std::size_t size);

// Whether both name one existing file, through links or not.
bool is_same_file(const std::string& a, const std::string& b);

// The name's extension in lower case, with its dot; empty if it has none.
std::string extension_of(const std::string& file);

// Whether the name is that of a temporary file, such as an interrupted write leaves behind.
bool is_leftover(const std::filesystem::path& path);

}  // namespace yueqi

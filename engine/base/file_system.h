// What files.cpp needs from each system.
#pragma once

#include <cstdio>
#include <filesystem>

namespace yueqi::file_system {

// Null, with errno set, on failure. Child processes do not inherit it.
std::FILE* open_to_write(const std::filesystem::path& path);
bool flush_to_disk(std::FILE* file);
// Replaces `to`, and returns once a power cut can no longer undo that.
std::error_code rename_durably(const std::filesystem::path& from, const std::filesystem::path& to);

}  // namespace yueqi::file_system

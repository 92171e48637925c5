#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "engine/base/files.h"

namespace yueqi {

// Until work is finished it goes to OUTPUT.unfinished, so that it never replaces an earlier run's. Returns the name.
inline std::string write_work(const std::string& output, std::string_view bytes, bool is_finished) {
  const std::string draft = output + ".unfinished";
  write_file_atomically(to_path(is_finished ? output : draft), bytes);
  std::error_code ignored;
  if (is_finished) std::filesystem::remove(to_path(draft), ignored);
  return is_finished ? output : draft;
}

}  // namespace yueqi

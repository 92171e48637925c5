// `yueqi tablebase verify`.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tools/tablebase/reporter.h"

namespace yueqi::xiangqi::tablebase {

struct VerifyOptions {
  std::string folder;
  std::vector<std::string> materials;  // all of the folder's if empty
  int threads = 1;
  std::uint64_t sample = 0;  // at most this many indices of each table; 0 is all
};

// Compares entries with the positions after their moves, by the engine's move generator and probe. Throws Error at the
// end if a table disagrees or a file was left out.
void verify(const VerifyOptions& options, const Reporter& reporter = {});

}  // namespace yueqi::xiangqi::tablebase

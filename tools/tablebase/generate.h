// `yueqi tablebase generate`.
#pragma once

#include <string>
#include <vector>

#include "tools/tablebase/reporter.h"

namespace yueqi::xiangqi::tablebase {

struct GenerateOptions {
  std::vector<std::string> materials;  // such as "KR-KAABB", or "one-attacker"
  std::string folder;
  int threads = 1;
  int megabytes = 0;  // 0 is three quarters of the machine's memory
  bool dry_run = false;
};

// Makes the tables, and the smaller ones that they need, unless the folder has them whole. Throws Error, before making
// any if one would not fit.
void generate(const GenerateOptions& options, const Reporter& reporter = {});

}  // namespace yueqi::xiangqi::tablebase

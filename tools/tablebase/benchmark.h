// `yueqi tablebase bench`.
#pragma once

#include <string>

#include "tools/tablebase/reporter.h"

namespace yueqi::xiangqi::tablebase {

// Makes KR-KAABB and KR-KNAA in the folder, and reports the processor time of making each again and of probing it.
void run_benchmark(const std::string& folder, const Reporter& reporter);

}  // namespace yueqi::xiangqi::tablebase

#pragma once

#include <iostream>

#include "engine/base/format.h"
#include "tools/console/progress.h"
#include "vault/records/batch.h"

namespace yueqi {

// Puts a batch's complaints and progress on standard error.
inline vault::Batch::Listener console_listener(ProgressLine& progress) {
  return {[&progress](const std::string& line) {
            progress.clear();
            std::cerr << line + '\n';
          },
          [&progress](std::size_t done, std::size_t total) {
            progress.show(formatted("reading file {} of {}", done + 1, total));
          }};
}

}  // namespace yueqi

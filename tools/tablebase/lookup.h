// `yueqi tablebase probe` and `info`.
#pragma once

#include <functional>
#include <string>

#include "engine/xiangqi/rules/outcome.h"
#include "tools/tablebase/reporter.h"

namespace yueqi::xiangqi::tablebase {

struct ProbeOptions {
  std::string folder;
  Rules rules;
  bool json = false;
  std::function<std::string(const Position&, Move)> write_move;  // for the listing; coordinates if empty
};

void print_probe(const Game& game, const ProbeOptions& options, const Reporter& reporter);

// Tries every checksum too. Throws Error at the end if a file was left out.
void print_info(const std::string& folder, const Reporter& reporter);

}  // namespace yueqi::xiangqi::tablebase

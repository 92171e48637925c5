// Results for scripts, each as one line.
#pragma once

#include <string>

#include "engine/xiangqi/mate/mate_solver.h"
#include "tools/analysis/analyse.h"

namespace yueqi::terminal {

constexpr int json_version = 1;

std::string to_json(const Analysis& analysis);
std::string to_json(const xiangqi::MateSolution& solution, const std::string& fen, Milliseconds elapsed,
                    bool from_table = false);

}  // namespace yueqi::terminal

// Results for scripts, each as one line.
#pragma once

#include <string>

#include "engine/xiangqi/mate/mate_solver.h"
#include "tools/analysis/analyse.h"

namespace yueqi::terminal {

struct Solved {
  std::string fen;
  xiangqi::MateSolution solution;
  Milliseconds elapsed{0};
  bool from_table = false;
};

// `listed` is the line that asked for it, if one did.
std::string to_json(const Analysis& analysis, const ListedPosition* listed = nullptr);
std::string to_json(const Solved& solved, const ListedPosition* listed = nullptr);

// What a row repeats of its request.
struct RowName {
  int line_number = 0;
  std::string id;  // as JSON; empty if there is none
  bool is_cancelled = false;
};
// These end with a line feed. A request that was cancelled before its search has no cause.
std::string answered_row(const Analysis& analysis, const RowName& name);
std::string refused_row(const RowName& name, const std::string& cause);

// For a bad line, with a line feed. They have the fields that a script reads first, with no result in them.
std::string unanalysed_row(const ListedPosition& listed, const std::string& cause);
std::string unsolved_row(const ListedPosition& listed, const std::string& cause);

}  // namespace yueqi::terminal

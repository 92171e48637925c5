// The flags that the terminal commands share. Only *_command.cpp files include this, since CLI11 is slow to compile.
#pragma once

#include <CLI/CLI.hpp>

#include "tools/cli/checked_options.h"
#include "tools/console/language.h"
#include "tools/console/search_options.h"

namespace yueqi::terminal {

inline void add_memory_options(CLI::App& command, SearchOptions& search) {
  command.add_option("--hash", search.megabytes, tr("Memory in MB"))->check(in_range(1, 131072))->capture_default_str();
  command.add_option("--tablebases", search.tablebases, tr("Xiangqi: a folder of endgame tables"))->type_name("FOLDER");
}

// `time_help` says what --movetime is the time for.
inline void add_budget_options(CLI::App& command, SearchOptions& search, const std::string& time_help) {
  command.add_option("--movetime", search.milliseconds, time_help)->check(in_range(1, INT32_MAX));
  command.add_option("--nodes", search.nodes, tr("Stop after this many nodes"))->check(in_range(1.0, 1e18));
  add_memory_options(command, search);
}

inline void add_search_flags(CLI::App& command, SearchOptions& search, const std::string& time_help) {
  add_budget_options(command, search, time_help);
  command.add_option("--depth", search.depth, tr("Stop at this depth"))->check(in_range(1, 100));
  command.add_option("--threads", search.threads, tr("Search threads"))
      ->check(in_range(1, 1024))
      ->capture_default_str();
}

inline void add_display_options(CLI::App& command, std::string& notation, bool& ascii) {
  command.add_option("--notation", notation, tr("iccs, wxf, chinese, traditional or vietnamese"))
      ->capture_default_str();
  command.add_flag("--ascii", ascii, tr("No colour or Chinese glyphs; also with NO_COLOR or into a pipe"));
}

}  // namespace yueqi::terminal

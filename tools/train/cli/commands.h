// The subcommands, each defined in the file of its name.
#pragma once

#include <CLI/CLI.hpp>

namespace yueqi {

void add_checkers_tools_command(CLI::App& app);
void add_fit_command(CLI::App& app);
void add_generation_command(CLI::App& app);
void add_selfplay_command(CLI::App& app);

inline void add_commands(CLI::App& app) {
  add_checkers_tools_command(app);
  add_fit_command(app);
  add_generation_command(app);
  add_selfplay_command(app);
}

}  // namespace yueqi

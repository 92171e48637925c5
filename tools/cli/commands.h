// The subcommands, each defined in the file of its name.
#pragma once

#include <CLI/CLI.hpp>

namespace yueqi {

void add_analyse_command(CLI::App& app);
void add_bench_command(CLI::App& app);
void add_convert_command(CLI::App& app);
void add_diagram_command(CLI::App& app);
void add_games_command(CLI::App& app);
void add_match_command(CLI::App& app);
// Puts a command line of fastchess into the flags of `match`.
void accept_fastchess_flags(std::vector<std::string>& arguments);
void add_play_command(CLI::App& app);
void add_review_command(CLI::App& app);
void add_solve_command(CLI::App& app);
void add_tablebase_command(CLI::App& app);
void add_vault_command(CLI::App& app);

inline void add_commands(CLI::App& app) {
  add_analyse_command(app);
  add_bench_command(app);
  add_convert_command(app);
  add_diagram_command(app);
  add_games_command(app);
  add_match_command(app);
  add_play_command(app);
  add_review_command(app);
  add_solve_command(app);
  add_tablebase_command(app);
  add_vault_command(app);
}

}  // namespace yueqi

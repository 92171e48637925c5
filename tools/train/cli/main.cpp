#include <CLI/CLI.hpp>

#include "tools/console/program.h"

namespace yueqi {

// Each is defined in the file of its name.
void add_checkers_tools_command(CLI::App& app);
void add_fit_command(CLI::App& app);
void add_generation_command(CLI::App& app);
void add_selfplay_command(CLI::App& app);

}  // namespace yueqi

int main(int argc, char** argv) {
  return yueqi::run_program(argc, argv, "yueqi-train", [](CLI::App& app) {
    app.description("Self-play, tuning and network training for Yueqi.");
    app.footer("Example:\n  yueqi-train generation climb --games 20000 --threads 2");
    app.require_subcommand(1);
    yueqi::add_checkers_tools_command(app);
    yueqi::add_fit_command(app);
    yueqi::add_generation_command(app);
    yueqi::add_selfplay_command(app);
  });
}

#include <CLI/CLI.hpp>

#include "tools/console/program.h"
#include "tools/train/cli/commands.h"

int main(int argc, char** argv) {
  return yueqi::run_program(argc, argv, "yueqi-train", [](CLI::App& app) {
    app.description("Self-play, tuning and network training for Yueqi.");
    app.footer("Example:\n  yueqi-train generation climb --games 20000 --threads 2");
    app.require_subcommand(1);
    yueqi::add_commands(app);
  });
}

#include <CLI/CLI.hpp>

#include "tools/program/console.h"
#include "tools/train/selfplay.h"

namespace yueqi {

void add_selfplay_command(CLI::App& app) {
  auto options = std::make_shared<training::SelfPlayOptions>();
  CLI::App* command = app.add_subcommand("selfplay", "Append xiangqi self-play games to a shard");
  command->add_option("shard", options->shard, "The .yqsp file to create or go on with")->required();
  command->add_option("--games", options->games, "Stop when the shard holds this many")->capture_default_str();
  command->add_option("--nodes", options->nodes, "Soft node limit a move")
      ->check(CLI::Range(1, 100'000'000))
      ->capture_default_str();
  command->add_option("--threads", options->threads, "Games at a time")->check(CLI::Range(1, 1024));
  command->add_option("--seed", options->seed, "Give each shard its own")->capture_default_str();
  command->add_option("--network", options->network, "A network file, or classic (default: the embedded network)");
  command->add_option("--openings", options->openings, "Master games, as `yueqi convert --to moves` prints them");
  command->footer("Example:\n  yueqi-train selfplay games-1.yqsp --games 20000 --nodes 2000 --threads 2 --seed 1");
  command->callback([options] {
    catch_interrupts();
    training::run_selfplay(*options);
  });
}

}  // namespace yueqi

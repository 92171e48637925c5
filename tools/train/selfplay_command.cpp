#include "tools/program/console.h"
#include "tools/train/train_flags.h"

namespace yueqi {

void add_selfplay_command(CLI::App& app) {
  auto options = std::make_shared<training::SelfPlayOptions>();
  CLI::App* command = app.add_subcommand("selfplay", "Append xiangqi self-play games to a shard");
  command->add_option("shard", options->shard, "The .yqsp file to create or go on with")->required();
  command->add_option("--network", options->network, "A network file, or classic (default: the embedded network)");
  add_selfplay_flags(*command, *options);
  command->footer("Example:\n  yueqi-train selfplay games-1.yqsp --games 20000 --nodes 2000 --threads 2 --seed 1");
  command->callback([options] {
    catch_interrupts();
    training::run_selfplay(*options);
  });
}

}  // namespace yueqi

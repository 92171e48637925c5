#include <iostream>

#include "engine/base/error.h"
#include "tools/console/console.h"
#include "tools/train/cli/train_flags.h"
#include "tools/train/nnue/generation.h"

namespace yueqi {

void add_generation_command(CLI::App& app) {
  auto options = std::make_shared<training::GenerationOptions>();
  options->selfplay.games = 50'000;
  CLI::App* command = app.add_subcommand("generation", "Self-play, train, match against the best, keep the winner");
  command->add_option("folder", options->folder, "Holds best.yqnn and every generation's games")->required();
  add_selfplay_flags(*command, options->selfplay);
  command->add_option("--match-games", options->match_games, "Games of new against old")
      ->check(CLI::Range(2, 1'000'000));
  command->add_option("--match-ms", options->match_milliseconds, "Each side's clock")->check(CLI::Range(10, 3'600'000));
  command->add_option("--match-nodes", options->match_nodes, "Nodes a move, in place of that clock")
      ->check(CLI::Range(1, 100'000'000));
  command->add_option("--generations", options->generations, "How many to run")->check(CLI::Range(1, 1'000'000));
  command->add_option("--recent", options->recent, "Train on only so many of the newest generations' games")
      ->check(CLI::Range(1, 1'000'000))
      ->default_str("all");
  CLI::Option* anew = command->add_flag("--anew", options->anew, "Train a new network, and not on from best.yqnn");
  add_training_flags(*command, options->training);
  command->get_option("--anchor")->excludes(anew);
  command->add_option("--engine", options->engine, "The yueqi executable (default: the one beside yueqi-train)");
  command->footer(
      "Run the same command again to resume, or for the next generation.\n\n"
      "Example:\n  yueqi-train generation climb --games 50000 --threads 2");
  command->callback([options] {
    catch_interrupts();
    if (!training::run_generation(*options, std::cout)) fail("interrupted; the same command resumes");
  });
}

}  // namespace yueqi

// All the checkers-* subcommands. They share a file because CLI11 is slow to compile.
#include <CLI/CLI.hpp>

#include "tools/console/console.h"
#include "tools/train/checkers/commands.h"
#include "tools/train/cli/decimal_range.h"

namespace yueqi {
namespace {

using namespace checkers::training;

// The subcommand calls `run` with the options that it fills in.
template <typename Options>
std::shared_ptr<Options> bind_options(CLI::App& command, void (*run)(const Options&)) {
  auto options = std::make_shared<Options>();
  command.option_defaults()->always_capture_default();
  command.callback([options, run] {
    catch_interrupts();
    run(*options);
  });
  return options;
}

template <typename Options>
void add_sample_options(CLI::App& command, Options& options, const std::string& output_help) {
  command.add_option("samples", options.files, "Files from checkers-selfplay")->required()->default_str("");
  command.add_option("-o,--output", options.output, output_help)->required();
  command.add_option("--lambda", options.lambda, "0 learns each search's score, 1 the game's final margin")
      ->check(decimal_range(0.0, 1.0));
}

void add_checkers_selfplay(CLI::App& app) {
  CLI::App& command = *app.add_subcommand("checkers-selfplay", "Play two-army Chinese checkers and keep the positions");
  const auto options = bind_options(command, run_selfplay);
  command.add_option("output", options->output, "The .yqcs file to write")->required();
  command.add_option("--player", options->player, std::string(contestant_help));
  command.add_option("--games", options->games, "How many")->check(CLI::Range(1, 1'000'000));
  command.add_option("--threads", options->threads, "Games at a time")->check(CLI::Range(1, 1024));
  command.add_option("--seed", options->seed, "Give each file its own");
  command.footer("Example:\n  yueqi-train checkers-selfplay games-1.yqcs --games 10000 --player nodes=800 --seed 1");
}

void add_fit(CLI::App& app) {
  CLI::App& command = *app.add_subcommand("checkers-fit", "Fit the classic Chinese-checkers evaluation to self-play");
  add_sample_options(command, *bind_options(command, run_fit), "The weights to write");
  command.footer("Example:\n  yueqi-train checkers-fit games-*.yqcs -o engine/checkers/eval/classic.txt");
}

void add_checkers_train(CLI::App& app) {
  CLI::App& command = *app.add_subcommand("checkers-train", "Train the Chinese-checkers network on self-play");
  const auto options = bind_options(command, run_training);
  add_sample_options(command, *options, "The .yqcn network to write");
  command.add_option("--start", options->start, "A network to go on from (default: a new one)");
  command.add_option("--epochs", options->epochs, "Passes over the samples")->check(CLI::Range(1, 10'000));
  command.add_option("--rate", options->learning_rate, "The first learning rate")->check(decimal_range(1e-6, 0.1));
  command.add_option("--seed", options->seed, "For the first weights and the order of the samples");
  command.footer("Example:\n  yueqi-train checkers-train games-*.yqcs --start old.yqcn -o new.yqcn");
}

void add_multiplayer(CLI::App& app) {
  CLI::App& command =
      *app.add_subcommand("checkers-crowd", "Train the Chinese-checkers network for any seating by playing itself");
  const auto options = bind_options(command, run_multiplayer_training);
  command.add_option("-o,--output", options->output, "The .yqcn network to write")->required();
  command.add_option("--start", options->start, "A network to go on from (default: a new one)");
  command.add_option("--table", options->table, "The layers to train: careful, careless, teams or long-hops");
  command.add_option("--games", options->games, "How many")->check(CLI::Range(1, 1'000'000'000));
  command.add_option("--rate", options->learning_rate, "The first learning rate")->check(decimal_range(1e-6, 0.1));
  command.add_option("--lambda", options->lambda, "0 learns from the next position, 1 from the end of the game")
      ->check(decimal_range(0.0, 1.0));
  command.add_option("--seed", options->seed, "For the first weights and the games");
  command.footer("Example:\n  yueqi-train checkers-crowd --start old.yqcn -o new.yqcn --games 100000");
}

void add_duel(CLI::App& app) {
  CLI::App& command = *app.add_subcommand("checkers-duel", "Compare two ways to play Chinese checkers, in one process");
  const auto options = bind_options(command, run_duel);
  command.add_option("first", options->first, std::string(contestant_help))->required();
  command.add_option("second", options->second, "The same, for every other seat")->required();
  command.add_option("--armies", options->armies, "2 to 6, or a list of seats such as 2,4");
  command.add_option("--teams", options->teams, "Partnerships, such as 1+4,2+5");
  command.add_flag("--long-hops", options->long_hops, "Hop over a man at any distance");
  command.add_option("--games", options->games, "How many")->check(CLI::Range(1, 1'000'000));
  command.add_option("--seed", options->seed, "For the openings");
  command.footer("Example:\n  yueqi-train checkers-duel nodes=3000,network=new.yqcn nodes=3000 --games 400");
}

}  // namespace

void add_checkers_tools_command(CLI::App& app) {
  add_checkers_selfplay(app);
  add_fit(app);
  add_checkers_train(app);
  add_multiplayer(app);
  add_duel(app);
}

}  // namespace yueqi

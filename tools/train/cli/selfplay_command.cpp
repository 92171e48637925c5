// The subcommands that play games into a shard.
#include "tools/console/console.h"
#include "tools/match/arguments.h"
#include "tools/train/cli/decimal_range.h"
#include "tools/train/cli/train_flags.h"
#include "tools/train/tune/search_tuner.h"

namespace yueqi {
namespace {

CLI::App* add_playing_command(CLI::App& app, const char* name, const char* help, training::SelfPlayOptions& options) {
  CLI::App* command = app.add_subcommand(name, help);
  command->add_option("shard", options.shard, "The .yqsp file to create or go on with")->required();
  command->add_option("--network", options.network, "A network file, or classic (default: the embedded network)");
  add_selfplay_flags(*command, options);
  command
      ->add_option_function<std::string>(
          "--tc", [&options](const std::string& text) { options.clock = match::parse_time_control(text); },
          "A clock in seconds, such as 0.1+0.001, in place of --nodes; needs idle cores")
      ->excludes("--nodes");
  return command;
}

void add_selfplay(CLI::App& app) {
  auto options = std::make_shared<training::SelfPlayOptions>();
  CLI::App* command = add_playing_command(app, "selfplay", "Append xiangqi self-play games to a shard", *options);
  command->add_option("--rival", options->rival, "Play pairs against this network, and print the Elo");
  command->add_option("--vary", options->changes, "The same with these search parameters against the built-in ones")
      ->type_name("NAME=VALUE");
  command->footer("Example:\n  yueqi-train selfplay games-1.yqsp --games 20000 --threads 2 --seed 1");
  command->callback([options] {
    catch_interrupts();
    training::run_selfplay(*options);
  });
}

void add_tune_search(CLI::App& app) {
  struct Arguments {
    training::SelfPlayOptions play;
    std::string table;
    double rate = 0.004;
  };
  auto arguments = std::make_shared<Arguments>();
  arguments->play.nodes = 2000;
  CLI::App* command =
      add_playing_command(app, "tune-search", "Tune the search by self-play, and keep the games", arguments->play);
  command->add_option("-o,--output", arguments->table, "The table to write")->required();
  command->add_option("--rate", arguments->rate, "The share of a step that one win moves each parameter")
      ->check(decimal_range(0.0, 1.0));
  command->footer(
      "It starts from the built-in values: rebuild with the table to go on from it.\n\nExample:\n"
      "  yueqi-train tune-search games-2.yqsp --games 20000 --nodes 4000 -o engine/xiangqi/search/parameters.inc");
  command->callback([arguments] {
    catch_interrupts();
    training::run_search_tuning(arguments->play, arguments->table, arguments->rate);
  });
}

}  // namespace

void add_selfplay_command(CLI::App& app) {
  add_selfplay(app);
  add_tune_search(app);
}

}  // namespace yueqi

#include "tools/cli/batch_console.h"
#include "tools/cli/checked_options.h"
#include "tools/cli/rule_flag.h"
#include "tools/cli/search_flags.h"
#include "tools/console/console.h"
#include "tools/play/play.h"

namespace yueqi {

void add_play_command(CLI::App& app) {
  auto options = std::make_shared<play::PlayOptions>();
  CLI::App* command = app.add_subcommand("play", tr("Play against the engine or other people"));
  auto* variant = command->add_option("--variant", options->variant, tr("xiangqi, or checkers[:ARMIES]"));
  // A list is checked once the seats are known.
  const auto check_level = [](std::string& text) {
    return parse_integer(text) ? in_range(0, Settings::full_strength)(text) : "";
  };
  command
      ->add_option("--level", options->local.levels,
                   tr("The engine's level, 0 to 20 (default 10), or each seat's, as in 3=5,5=12"))
      ->type_name("LEVELS")
      ->check(CLI::Validator(check_level, ""));
  auto* names =
      command
          ->add_option("--name,--names", options->local.names, tr("The people's names, as in Ann,Bob or 1=Ann,4=Bob"))
          ->type_name("NAMES");
  auto* side = command->add_option("--side", options->local.people,
                                   tr("Who people play: red, black, both, none, or armies such as 1,4"));
  auto* fen = command->add_option("--fen", options->fen, tr("Start from this position"));
  auto* load =
      command->add_option("--load", options->load, tr("A saved game or a record to go on with"))->excludes(fen);
  auto* resume =
      command->add_flag("--resume", options->resume, tr("Go on with the newest unfinished game"))->excludes(fen, load);
  add_encoding_option(*command, options->encoding);
  auto* rule = add_repetition_rule_flag(*command, options->local.repetition, tr("a saved game's own, or asian"));
  auto* limit = add_quiet_round_flag(*command, options->local.no_capture_ply_limit);
  auto* host =
      command
          ->add_option("--host", options->host_port, tr("Wait for players on the LAN, on this port; 0 is any free one"))
          ->expected(0, 1)
          ->default_str(std::to_string(play::usual_port))
          ->check(in_range(0, 65535));
  command->add_option("--bind", options->bind, tr("Host on this IP address only"))->needs(host);
  auto* join = command->add_option("--join", options->join, tr("Join a host: HOST[:PORT][/CODE]"))
                   ->excludes(host, variant, fen, load, resume, rule, limit);
  auto* handicap = command
                       ->add_option("--handicap", options->handicap,
                                    tr("Red gives odds: knight, two-knights, nine-pieces and others; you play Black"))
                       ->type_name("NAME")
                       ->excludes(fen, load, resume, join);
  command
      ->add_option("--puzzles", options->puzzles,
                   tr("Drill the positions of a record file, such as review --puzzles writes"))
      ->type_name("FILE")
      ->excludes(variant, side, names, fen, load, resume, host, join, handicap);
  add_house_rule_flags(*command, options->house_rules);
  command->add_option("--code", options->code, tr("The join code; a host makes one up without this"));
  terminal::add_search_flags(*command, options->local.search, tr("Milliseconds a move (1000 without another limit)"));
  command->add_option("--seed", options->local.seed, tr("Makes the engine's choices repeatable"));
  terminal::add_display_options(*command, options->notation, options->ascii);
  command->footer(
      tr("Examples:\n  {}",
         "yueqi play --level 3 --side black\n  yueqi play --variant checkers:5 --names Ann,Bob,Cy --level 4=2,5=8\n"
         "  yueqi play --host --variant checkers:6 --name Ann\n"
         "  yueqi play --handicap two-knights\n  yueqi play --puzzles puzzles.pgn"));
  command->callback([options, host] {
    if (host->count() > 0 && !options->host_port) options->host_port = play::usual_port;
    catch_interrupts();
    play::run_play(*options);
  });
}

}  // namespace yueqi

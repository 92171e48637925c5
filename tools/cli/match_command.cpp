#include <CLI/CLI.hpp>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "tools/cli/batch_console.h"
#include "tools/cli/checked_options.h"
#include "tools/cli/rule_flag.h"
#include "tools/match/arguments.h"
#include "tools/match/commands.h"

namespace yueqi {
namespace {

using match::EngineConfig;
using match::MatchConfig;
using Words = std::vector<std::string>;

constexpr std::int64_t games_of_an_sprt = 100'000;

struct Arguments {
  MatchConfig config;
  std::vector<Words> engines;
  Words limits;  // --tc and its like, as engine words
  Words each;
  Words draw;
  Words resign;
  int report_interval = 0;
  Words merged_files;
};

using Setter = std::function<void(const std::string&)>;

CLI::Option* add_text(CLI::App& command, const std::string& name, const std::string& type, const std::string& help,
                      const Setter& set) {
  return command.add_option_function<std::string>(name, set, help)->type_name(type);
}

CLI::Option* add_count(CLI::App& command, const std::string& name, int& count, int least, int most,
                       const std::string& help) {
  return command.add_option(name, count, help)->check(in_range(least, most).description(""))->type_name("N");
}

void add_engine_options(CLI::App& command, Arguments& arguments) {
  command.option_defaults()->group(tr("Engines"));
  command.add_option("--engine", arguments.engines, tr("An engine and its settings (see below); give two or more"))
      ->type_name("KEY=VALUE");
  command.add_option("--each", arguments.each, tr("Settings for every engine, which its own override"))
      ->type_name("KEY=VALUE");
  const auto add_limit = [&](const std::string& key, const std::string& type, const std::string& help) {
    add_text(command, "--" + key, type, help,
             [&arguments, key](const std::string& value) { arguments.limits.push_back(key + "=" + value); });
  };
  add_limit("tc", "[MOVES/]BASE[+INC]", tr("The clock, in seconds"));
  add_limit("movetime", "MS", tr("Time per move"));
  add_limit("nodes", "N", tr("Nodes per move"));
  add_limit("depth", "N", tr("Depth per move"));
  add_limit("timemargin", "MS", tr("The overrun that is forgiven (default 0, or 500 with a time per move)"));
  command.get_option("--tc")->excludes("--movetime");
}

void add_schedule_options(CLI::App& command, MatchConfig& config) {
  command.option_defaults()->group(tr("Schedule"));
  command.add_option("--games", config.games, tr("Games for each pairing (default 100; with --sprt, at most 100000)"))
      ->type_name("N");
  add_count(command, "--concurrency", config.concurrency, 1, 1024, tr("Games at a time (default 1)"));
  add_choice(command, "--tournament", {"roundrobin", "gauntlet"},
             tr("All meet all (default), or the first meets the others"),
             [&](int choice) { config.gauntlet = choice == 1; });
  add_text(command, "--sprt", "E0,E1[,ALPHA,BETA][,normalized]",
           tr("Stop once the first engine's lead is shown to be E0 or E1"),
           [&](const std::string& text) { config.sprt = match::parse_sprt(text); });
  add_text(command, "--shard", "I/N", tr("Play only the Ith of N shares, counting from 1"),
           [&](const std::string& text) { config.shard = match::parse_shard(text); });
  command
      .add_option("--openings", config.openings.file,
                  tr("FENs or move lists, one a line (default: random balanced openings)"))
      ->type_name("FILE");
  add_encoding_option(command, config.openings.encoding);
  add_choice(command, "--opening-order", {"sequential", "random"},
             tr("The order of the file's lines (default sequential)"),
             [&](int choice) { config.openings.shuffle = choice == 1; });
  command
      .add_option_function<int>(
          "--opening-plies", [&](int plies) { config.openings.plies = plies; },
          tr("The length of a random opening, or the most that is played of a line"))
      ->check(in_range(0, 200).description(""))
      ->type_name("N");
  command.add_option("--seed", config.openings.seed, tr("For random openings and the random order (default 1)"))
      ->type_name("N");
}

void add_rule_options(CLI::App& command, Arguments& arguments) {
  MatchConfig& config = arguments.config;
  RuleSettings& rules = config.rules;
  command.option_defaults()->group(tr("Rules"));
  add_text(command, "--variant", "V", tr("xiangqi (default), checkers, or checkers:ARMIES such as checkers:3"),
           [&](const std::string& text) { config.variant = parse_variant(text); });
  add_repetition_rule_flag(command, rules.repetition);
  add_quiet_round_flag(command, rules.no_capture_ply_limit);
  add_house_rule_flags(command, rules);
  command.add_flag("--ccerl", rules.ccerl, tr("Checkers: CCERL's rules"));
  command.add_option("--draw", arguments.draw, tr("Adjudicate draws: movenumber=N movecount=N score=CP"))
      ->type_name("KEY=VALUE");
  command.add_option("--resign", arguments.resign, tr("Adjudicate losses: movecount=N score=CP [twosided=true]"))
      ->type_name("KEY=VALUE");
  add_count(command, "--maxmoves", config.adjudication.max_moves, 0, 100'000,
            tr("Adjudicate a draw after N moves by each side"));
}

void add_output_options(CLI::App& command, Arguments& arguments) {
  MatchConfig& config = arguments.config;
  command.option_defaults()->group(tr("Output"));
  command.add_option("--pgn", config.pgn_file, tr("Append each game to FILE"))->type_name("FILE");
  command.add_option("--json", config.json_file, tr("Keep the result in FILE, rewritten after each game"))
      ->type_name("FILE");
  command.add_flag("--resume", config.resume, tr("Go on with the match in the --json file, if there is one"));
  command.add_option("--log", config.log_file, tr("Append every line to and from the engines to FILE"))
      ->type_name("FILE");
  add_force_flag(command, config.force);
  add_count(command, "--rating-interval", arguments.report_interval, 0, 1'000'000,
            tr("Print the standings every N games"));
}

MatchConfig completed_config(const Arguments& arguments, bool has_games) {
  MatchConfig config = arguments.config;
  EngineConfig common;
  apply_engine_words(common, arguments.limits);
  apply_engine_words(common, arguments.each);
  for (const Words& words : arguments.engines) {
    try {
      apply_engine_words(config.engines.emplace_back(common), words);
    } catch (const Error& error) {
      fail("engine {}: {}", config.engines.size(), error);
    }
  }
  if (!arguments.draw.empty()) config.adjudication.draw = match::parse_draw_rule(arguments.draw);
  if (!arguments.resign.empty()) config.adjudication.resign = match::parse_resign_rule(arguments.resign);
  if (config.sprt && !has_games) config.games = games_of_an_sprt;
  return config;
}

}  // namespace

void add_match_command(CLI::App& app) {
  const auto arguments = std::make_shared<Arguments>();
  CLI::App* command = app.add_subcommand("match", tr("Play engines against each other and rate them"));

  CLI::App* merge = command->add_subcommand("merge", tr("Join the results of a match's shards"));
  merge->add_option("results", arguments->merged_files, tr("The shards' JSON files"))->required()->type_name("JSON");
  merge->add_option("-o,--json", arguments->config.json_file, tr("Write the joined result to FILE"))->type_name("FILE");
  add_force_flag(*merge, arguments->config.force);
  merge->footer(tr("Example:\n  {}", "yueqi match merge shard-*.json --json match.json"));

  add_engine_options(*command, *arguments);
  add_schedule_options(*command, arguments->config);
  add_rule_options(*command, *arguments);
  add_output_options(*command, *arguments);
  constexpr const char* settings =
      R"(  cmd=PROGRAM  name=NAME  proto=uci|ucci|uci-ranks10  arg=WORD ({})  args="WORDS"  dir=FOLDER
  option.NAME=VALUE  tc=CLOCK  st=SECONDS  movetime=MS  nodes=N  depth=N  timemargin=MS  timeunit=ms|s  restart=on
  timeout=SECONDS ({})  readytimeout=SECONDS ({})

)";
  constexpr const char* example =
      R"(yueqi match --engine cmd=./yueqi --engine cmd=fairy-stockfish proto=uci-ranks10 "option.Move Overhead=2" \
    --tc 10+0.1 --games 200 --concurrency 2 --pgn games.pgn --json result.json)";
  command->footer(
      tr("Engine settings:\n") +
      formatted(settings, tr("repeatable"), tr("for a move without a time limit; default 60"), tr("default 10")) +
      tr("Example:\n  {}", example));
  command->callback([arguments, command, merge] {
    if (merge->parsed()) {
      match::merge_command(arguments->merged_files, arguments->config.json_file, arguments->config.force);
    } else {
      match::match_command(completed_config(*arguments, command->count("--games") > 0), arguments->report_interval);
    }
  });
}

}  // namespace yueqi

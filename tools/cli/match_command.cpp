#include <CLI/CLI.hpp>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "tools/cli/analysis_flags.h"
#include "tools/cli/batch_console.h"
#include "tools/cli/checked_options.h"
#include "tools/cli/rule_flag.h"
#include "tools/match/arguments.h"
#include "tools/match/commands.h"
#include "tools/match/fastchess.h"
#include "tools/match/rating/rating_report.h"
#include "tools/match/suite.h"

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
  match::RateRequest rating;
  match::SuiteRequest suite;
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

void add_plies_option(CLI::App& command, const std::string& name, MatchConfig& config, const std::string& help) {
  command
      .add_option_function<int>(
          name, [&](int plies) { config.openings.plies = plies; }, help)
      ->check(in_range(0, 1000).description(""))
      ->type_name("N");
}

void add_game_options(CLI::App& command, MatchConfig& config) {
  RuleSettings& rules = config.rules;
  add_text(command, "--variant", "V", tr("xiangqi (default), checkers, or checkers:ARMIES such as checkers:3"),
           [&](const std::string& text) { config.variant = parse_variant(text); });
  add_repetition_rule_flag(command, rules.repetition);
  add_quiet_round_flag(command, rules.no_capture_ply_limit);
  add_house_rule_flags(command, rules);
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
  add_limit("byoyomi", "SECONDS", tr("Time for each move once the clock has run out"));
  add_limit("movetime", "MS", tr("Time per move"));
  add_limit("nodes", "N", tr("Nodes per move"));
  add_limit("depth", "N", tr("Depth per move"));
  add_limit("timemargin", "MS", tr("The overrun that is forgiven (default 0, or 500 with a time per move)"));
  command.get_option("--movetime")->excludes("--tc")->excludes("--byoyomi");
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
                  tr("Games, EPD, or FENs and move lists (default: random balanced openings)"))
      ->type_name("FILE");
  add_encoding_option(command, config.openings.encoding);
  add_choice(command, "--opening-order", {"sequential", "random"},
             tr("The order of the file's lines (default sequential)"),
             [&](int choice) { config.openings.shuffle = choice == 1; });
  add_plies_option(command, "--opening-plies", config,
                   tr("The length of a random opening, or the most that is played of a line"));
  add_count(command, "--opening-start", config.openings.start, 1, 1'000'000'000,
            tr("Begin with the file's Nth opening"));
  command.add_option("--seed", config.openings.seed, tr("For random openings and the random order (default 1)"))
      ->type_name("N");
}

void add_rule_options(CLI::App& command, Arguments& arguments) {
  MatchConfig& config = arguments.config;
  command.option_defaults()->group(tr("Rules"));
  add_game_options(command, config);
  command.add_flag("--ccerl", config.rules.ccerl, tr("Checkers: CCERL's rules"));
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
  add_text(command, "--pgn-fields", "A,B", tr("Add to each move's comment, from: {}", join(match::pgn_fields, ",")),
           [&](const std::string& text) { config.pgn.fields = match::parse_pgn_fields(text); });
  command.add_option("--event", config.pgn.event, tr("The Event tag of the games"))->type_name("NAME");
  command.add_option("--site", config.pgn.site, tr("The Site tag of the games"))->type_name("NAME");
  command.add_option("--epd", config.epd_file, tr("Append each game's last position to FILE"))->type_name("FILE");
  // Only fastchess's flags ask for these.
  command.add_flag("--empty-pgn", config.pgn.starts_empty)->group("");
  command.add_flag("--make-folders", config.makes_folders)->group("");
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

void add_merge_subcommand(CLI::App& parent, Arguments& arguments) {
  MatchConfig& config = arguments.config;
  CLI::App* command = parent.add_subcommand("merge", tr("Join the results of a match's shards"));
  command->add_option("results", arguments.merged_files, tr("The shards' JSON files"))->required()->type_name("JSON");
  command->add_option("-o,--json", config.json_file, tr("Write the joined result to FILE"))->type_name("FILE");
  add_force_flag(*command, config.force);
  command->footer(tr("Example:\n  {}", "yueqi match merge shard-*.json --json match.json"));
  command->callback([&] { match::merge_command(arguments.merged_files, config.json_file, config.force); });
}

void add_rate_subcommand(CLI::App& parent, Arguments& arguments) {
  match::RateRequest& request = arguments.rating;
  CLI::App* command = parent.add_subcommand("rate", tr("Make one rating list from games and match results"));
  command->add_option("files", request.paths, tr("PGN and other records, result files, or folders of them"))
      ->required()
      ->type_name("FILE");
  command->add_option("--anchor", request.anchor, tr("Fix one player's rating (default: the average is 0)"))
      ->type_name("NAME=ELO");
  command
      ->add_option_function<int>(
          "--red-advantage", [&](int elo) { request.red_advantage = elo; },
          tr("Fix Red's advantage (default: fitted to the games)"))
      ->check(in_range(-1000, 1000).description(""))
      ->type_name("ELO");
  command->add_flag("--json", request.json, tr("Print the list as JSON"));
  add_encoding_option(*command, arguments.config.openings.encoding);
  command->footer(tr("Example:\n  {}", "yueqi match rate league.pgn gauntlet.json --anchor old=2500"));
  command->callback([&] {
    ProgressLine progress;
    vault::Batch batch(console_listener(progress), arguments.config.openings.encoding);
    const match::GamePool pool = match::gather_games(request.paths, batch);
    progress.clear();
    match::rate_command(request, pool);
  });
}

void add_suite_subcommand(CLI::App& parent, Arguments& arguments) {
  using match::SuiteRequest;
  SuiteRequest& request = arguments.suite;
  MatchConfig& config = arguments.config;
  CLI::App* command = parent.add_subcommand("suite", tr("Make a file of openings from games"));
  command->add_option("files", request.paths, tr("Games, lists of positions, or folders of them"))
      ->required()
      ->type_name("FILE");
  command
      ->add_option("-o,--output", request.output,
                   tr("Write FENs to a .epd or .fen file, games to a .pgn file, else move lists"))
      ->type_name("FILE");
  add_plies_option(*command, "--plies", config,
                   tr("Take each game's position after N plies (default {})", SuiteRequest::usual_plies));
  add_count(*command, "--min-score", request.min_score, 0, 100'000,
            tr("The least lead of either side, in centipawns (default {})", request.min_score));
  add_count(*command, "--max-score", request.max_score, 0, 100'000,
            tr("The greatest lead (default {}, or that much above the least)", SuiteRequest::usual_window));
  add_count(*command, "--count", request.count, 1, 1'000'000'000, tr("Stop at N openings"));
  add_count(*command, "--nodes", request.nodes, 1, 1'000'000'000,
            tr("Nodes for each score (default {})", request.nodes));
  terminal::add_jobs_option(*command, request.search);
  add_game_options(*command, config);
  add_encoding_option(*command, config.openings.encoding);
  add_force_flag(*command, config.force);
  command->footer(tr("Example:\n  {}", "yueqi match suite games.pgn --min-score 60 --max-score 150 -o suite.epd"));
  command->callback([&, command] {
    if (command->count("--max-score") == 0) request.max_score = request.min_score + SuiteRequest::usual_window;
    match::suite_command(request, config);
  });
}

void add_compliance_subcommand(CLI::App& parent, Arguments& arguments) {
  CLI::App* command = parent.add_subcommand("compliance", tr("Check that an engine answers what a match asks of it"));
  command->add_option("engine", arguments.each, tr("The engine's settings"))->required()->type_name("KEY=VALUE");
  command->footer(tr("Example:\n  {}", "yueqi match compliance cmd=./engine proto=ucci"));
  command->callback([&] {
    EngineConfig engine;
    apply_engine_words(engine, arguments.each);
    match::compliance_command(engine);
  });
}

}  // namespace

void accept_fastchess_flags(std::vector<std::string>& arguments) {
  match::Translation translation = match::translate_fastchess(arguments);
  for (const std::string& flag : translation.ignored) match::warn(tr_error("{} has no effect here", flag));
  arguments = std::move(translation.arguments);
}

void add_match_command(CLI::App& app) {
  const auto arguments = std::make_shared<Arguments>();
  CLI::App* command = app.add_subcommand("match", tr("Play engines against each other and rate them"));
  command->require_subcommand(0, 1);
  add_rate_subcommand(*command, *arguments);
  add_suite_subcommand(*command, *arguments);
  add_merge_subcommand(*command, *arguments);
  add_compliance_subcommand(*command, *arguments);

  add_engine_options(*command, *arguments);
  add_schedule_options(*command, arguments->config);
  add_rule_options(*command, *arguments);
  add_output_options(*command, *arguments);
  constexpr const char* settings =
      R"(  cmd=PROGRAM  name=NAME  proto=uci|ucci|uci-ranks10  arg=WORD ({})  args="WORDS"  dir=FOLDER
  option.NAME=VALUE  tc=CLOCK  byoyomi=SECONDS  st=SECONDS  movetime=MS  nodes=N  depth=N  ponder=on
  timemargin=MS  timeunit=ms|s  restart=on
  timeout=SECONDS ({})  readytimeout=SECONDS ({})

)";
  constexpr const char* example =
      R"(yueqi match --engine cmd=./yueqi --engine cmd=fairy-stockfish proto=uci-ranks10 "option.Move Overhead=2" \
    --tc 10+0.1 --games 200 --concurrency 2 --pgn games.pgn --json result.json)";
  command->footer(
      tr("Engine settings:\n") +
      formatted(settings, tr("repeatable"), tr("for a move without a time limit; default 60"), tr("default 10")) +
      tr("fastchess's flags work too, such as -engine, -each, -rounds, -sprt, -openings and -pgnout.\n\n") +
      tr("Example:\n  {}", example));
  command->callback([arguments, command] {
    if (!command->get_subcommands().empty()) return;
    match::match_command(completed_config(*arguments, command->count("--games") > 0), arguments->report_interval);
  });
}

}  // namespace yueqi

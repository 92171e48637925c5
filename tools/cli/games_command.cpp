#include <CLI/CLI.hpp>
#include <memory>

#include "tools/cli/analysis_flags.h"
#include "tools/collection/games_import.h"
#include "tools/collection/games_report.h"
#include "tools/collection/games_upkeep.h"
#include "tools/console/language.h"

namespace yueqi {
namespace {

void run_games_import(vault::GamesImport request, const std::string& encoding) {
  ProgressLine progress;
  vault::Batch::Listener listener = console_listener(progress);
  // One file may hold all the games.
  listener.progress = nullptr;
  request.progress = [&](std::uint64_t games) { progress.show(tr_error("importing game {}", games)); };
  vault::Batch batch(listener, encoding);
  const std::string report = import_games(request, batch);
  progress.clear();
  std::cout << report;
}

void add_games_import(CLI::App& parent) {
  const auto request = std::make_shared<vault::GamesImport>();
  const auto encoding = std::make_shared<std::string>();
  CLI::App* command = parent.add_subcommand("import", tr("Add records to a collection, leaving out duplicates"));
  command->add_option("path", request->paths, tr("Files and folders of records, or - for standard input"))->required();
  command->add_option("--db", request->file, tr("The collection, which is made if there is none"))->required();
  add_encoding_option(*command, *encoding);
  command->add_flag("--strict", request->strict, tr("Fail if anything is skipped or warned about"));
  command->add_flag("--list", request->lists_copies, tr("Name each record that is left out, merged or a likely copy"));
  command->footer(tr("Example:") + "\n  yueqi games import games/ new.xqf --db club.db");
  command->callback([request, encoding] { run_games_import(*request, *encoding); });
}

// An option that is given but empty, as from a script's unset variable, must not pass for one that is absent.
CLI::Option* add_search_text(CLI::App& command, const std::string& name, std::optional<std::string>& value,
                             const std::string& about) {
  return command.add_option_function<std::string>(
      name, [&value](const std::string& text) { value = text; }, about);
}

void add_date_range(CLI::App& command, vault::GamesSearch& search) {
  add_search_text(command, "--since", search.since, tr("The earliest date: 2001, 2001-12 or 2001-12-09"));
  add_search_text(command, "--until", search.until, tr("The latest date"));
}

void add_search_conditions(CLI::App& command, vault::GamesSearch& search) {
  vault::GameQuery& query = search.query;
  command.add_option("--fen", search.line.fen, tr("A position that the game reaches, or its mirror image"));
  command.add_option("--moves", search.line.moves, tr("The position after these moves, by any order of moves"));
  command.add_option("--player", query.players, tr("Either player's name, or part of one; twice for two who meet"))
      ->allow_extra_args(false);
  add_search_text(command, "--red", query.red, tr("Red's name, or part of one"));
  add_search_text(command, "--black", query.black, tr("Black's name, or part of one"));
  add_search_text(command, "--event", query.event, tr("Part of the event or the title"));
  add_search_text(command, "--opening", query.opening,
                  tr("Part of the opening's name, in any language; or ECCO codes: C70, C7 or C70-C79"));
  add_search_text(command, "--material", search.material, tr("Pieces that are left at some point, such as KRP-KR"));
  add_search_text(command, "--result", search.result, tr("1-0, 0-1, draw or *; or the first --player's win or loss"));
  add_date_range(command, search);
  command.add_option("--id", query.ids, tr("Games by their numbers in the list"));
}

void add_games_search(CLI::App& parent) {
  const auto search = std::make_shared<vault::GamesSearch>();
  CLI::App* command = parent.add_subcommand("search", tr("Find games, the newest first"));
  command->add_option("--db", search->file, tr("The collection"))->required();
  add_search_conditions(*command, *search);
  CLI::Option* to = command->add_option("--to", search->format, tr("list (the default), pgn, moves or json"));
  CLI::Option* json = command->add_flag("--json")->description(tr("One JSON object for each game"))->excludes(to);
  command->add_option("--notation", search->notation,
                      tr("iccs (the default), wxf, chinese, traditional or vietnamese"));
  command->add_flag("--count", search->only_count, tr("Print only the number of games"));
  command
      ->add_option_function<int>(
          "--limit", [search](int games) { search->limit = games; },
          tr("At most so many games; 0 for all (20 for a list on a terminal, else all)"))
      ->check(in_range(0, INT32_MAX));
  command
      ->add_option_function<int>(
          "--page", [search](int page) { search->page = page; }, tr("Which page of --limit games, from 1"))
      ->check(in_range(1, INT32_MAX));
  command->footer(
      tr("Examples:") +
      "\n  yueqi games search --db club.db --moves h2e2 h9g7 --since 2020"
      "\n  yueqi games search --db club.db --player 胡荣华 --result win --to pgn | yueqi vault build - -o hu.vault");
  command->callback([search, json] {
    if (json->count() > 0) search->format = "json";
    search->to_terminal = is_terminal(Stream::output);
    print_games(*search, std::cout, std::cerr);
  });
}

void add_games_report(CLI::App& parent) {
  const auto report = std::make_shared<vault::GamesReport>();
  vault::GamesSearch& search = report->search;
  CLI::App* command = parent.add_subcommand("report", tr("Show what a player opens with, and how it goes"));
  command->add_option("--db", search.file, tr("The collection"))->required();
  command->add_option("--player", search.query.players.emplace_back(), tr("The player's whole name"))->required();
  add_search_text(*command, "--against", report->against, tr("A vault with your repertoire, to compare"));
  add_date_range(*command, search);
  command->add_option("-o,--output", report->output, tr("A self-contained .html to write, with a board"));
  add_force_flag(*command, report->force);
  terminal::add_study_display_options(*command, search.notation, report->ascii);
  terminal::add_json_flag(*command, report->json, search.notation, tr("JSON in place of text"));
  command->footer(tr("Examples:") +
                  "\n  yueqi games report --db club.db --player 许银川 --since 2020"
                  "\n  yueqi games report --db club.db --player 许银川 --against mine.vault -o xu.html");
  command->callback([report] { run_report(*report, std::cout); });
}

void add_games_upkeep(CLI::App& parent) {
  const auto upkeep = std::make_shared<vault::GamesUpkeep>();
  const auto add = [&](const std::string& name, const std::string& about, const std::string& example, auto run) {
    CLI::App* command = parent.add_subcommand(name, about);
    command->add_option("--db", upkeep->file, tr("The collection"))->required();
    command->add_flag("--json", upkeep->json, tr("JSON in place of text"));
    command->footer(tr("Example:") + "\n  yueqi games " + name + " --db club.db" + example);
    return command->callback([upkeep, run] {
      ProgressLine progress;
      run(*upkeep, progress);
    });
  };
  using Request = const vault::GamesUpkeep&;
  add("duplicates", tr("List the games that are likely copies of others"), "",
      [](Request request, ProgressLine&) { vault::print_duplicates(request.file, request.json, std::cout); });
  add("delete", tr("Delete games"), " --id 17 18",
      [](Request request, ProgressLine& line) { run_delete(request, vault::Batch(console_listener(line)), std::cout); })
      ->add_option("--id", upkeep->ids, tr("Games by their numbers in the list"))
      ->required();
  CLI::App* alias = add(
      "alias", tr("Make several names stand for one player"), " 许银川 \"Xu Yinchuan\"",
      [](Request request, ProgressLine& line) { run_alias(request, vault::Batch(console_listener(line)), std::cout); });
  alias->add_option("name", upkeep->names, tr("A player's name, and then the others; none to list all aliases"));
  alias->add_flag("--remove", upkeep->forgets_names, tr("Make these names stand alone again"));
  add("verify", tr("Check a whole collection for damage"), "", [](Request request, ProgressLine& line) {
    const vault::Verification found = vault::verify_collection(
        request.file, [&](std::int64_t games) { line.show(tr_error("checking game {}", games)); });
    line.clear();
    report_verification(request, found, console_listener(line), std::cout);
  });
}

}  // namespace

void add_games_command(CLI::App& app) {
  CLI::App* command = app.add_subcommand("games", tr("Keep xiangqi games in one file, and search them"));
  command->require_subcommand(1)->footer(tr("Examples:") +
                                         "\n  yueqi games import games/ --db club.db"
                                         "\n  yueqi games search --db club.db --moves h2e2 h9g7");
  add_games_import(*command);
  add_games_search(*command);
  add_games_report(*command);
  add_games_upkeep(*command);
  command->add_subcommand("openings", tr("List the openings that have names"))->callback([] {
    vault::print_openings(std::cout);
  });
}

}  // namespace yueqi

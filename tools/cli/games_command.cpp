#include <CLI/CLI.hpp>
#include <memory>

#include "tools/cli/batch_console.h"
#include "tools/cli/checked_options.h"
#include "tools/collection/games_import.h"
#include "tools/collection/games_search.h"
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
}  // namespace

void add_games_import(CLI::App& parent) {
  const auto request = std::make_shared<vault::GamesImport>();
  const auto encoding = std::make_shared<std::string>();
  CLI::App* command = parent.add_subcommand("import", tr("Add records to a collection, leaving out duplicates"));
  command->add_option("path", request->paths, tr("Files and folders of records, or - for standard input"))->required();
  command->add_option("--db", request->file, tr("The collection, which is made if there is none"))->required();
  add_encoding_option(*command, *encoding);
  command->add_flag("--strict", request->strict, tr("Fail if anything is skipped or warned about"));
  command->footer(tr("Example:") + "\n  yueqi games import games/ new.xqf --db club.db");
  command->callback([request, encoding] { run_games_import(*request, *encoding); });
}

// An option that is given but empty, as from a script's unset variable, must not pass for one that is absent.
CLI::Option* add_search_text(CLI::App& command, const std::string& name, std::optional<std::string>& value,
                             const std::string& about) {
  return command.add_option_function<std::string>(
      name, [&value](const std::string& text) { value = text; }, about);
}

void add_search_conditions(CLI::App& command, vault::GamesSearch& search) {
  vault::GameQuery& query = search.query;
  command.add_option("--fen", search.line.fen, tr("A position that the game reaches, or its mirror image"));
  command.add_option("--moves", search.line.moves, tr("The position after these moves, by any order of moves"));
  command.add_option("--player", query.players, tr("Part of either player's name; twice for two who meet"))
      ->allow_extra_args(false);
  add_search_text(command, "--red", query.red, tr("Part of Red's name"));
  add_search_text(command, "--black", query.black, tr("Part of Black's name"));
  add_search_text(command, "--event", query.event, tr("Part of the event or the title"));
  add_search_text(command, "--opening", query.opening, tr("Part of the opening's name, in any language"));
  add_search_text(command, "--result", search.result, tr("1-0, 0-1, draw or *; or the first --player's win or loss"));
  add_search_text(command, "--since", search.since, tr("The earliest date: 2001, 2001-12 or 2001-12-09"));
  add_search_text(command, "--until", search.until, tr("The latest date"));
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

}  // namespace

void add_games_command(CLI::App& app) {
  CLI::App* command = app.add_subcommand("games", tr("Keep xiangqi games in one file, and search them"));
  command->require_subcommand(1)->footer(tr("Examples:") +
                                         "\n  yueqi games import games/ --db club.db"
                                         "\n  yueqi games search --db club.db --moves h2e2 h9g7");
  add_games_import(*command);
  add_games_search(*command);
  command->add_subcommand("openings", tr("List the openings that have names"))->callback([] {
    vault::print_openings(std::cout);
  });
}

}  // namespace yueqi

#include <iostream>

#include "tools/cli/analysis_flags.h"
#include "tools/cli/checked_options.h"
#include "tools/cli/engine_flag.h"
#include "tools/cli/rule_flag.h"
#include "tools/cli/search_flags.h"
#include "tools/console/console.h"
#include "tools/review/run_review.h"
#include "tools/study/searchers.h"

namespace yueqi {

void add_review_command(CLI::App& app) {
  auto options = std::make_shared<review::ReviewOptions>();
  CLI::App* command = app.add_subcommand("review", tr("Find the inaccuracies, mistakes and blunders in games"));
  command->add_option("paths", options->paths,
                      tr("Records in any format that convert reads, or folders. Default: the games piped in"));
  command->add_option("-o,--output", options->output, tr("An annotated .pgn or a self-contained .html to write"));
  command
      ->add_option("--puzzles", options->puzzles,
                   tr("A PGN to write, of the xiangqi positions where exactly one move won or saved the game"))
      ->type_name("FILE");
  add_force_flag(*command, options->force);
  add_encoding_option(*command, options->encoding);
  CLI::Option* game =
      command->add_option("--game", options->game, tr("Which game of the file, from 1"))->check(in_range(1, INT32_MAX));
  command->add_flag("--all", options->all, tr("Every game of a file that is named alone, and not just the first"))
      ->excludes(game);
  command->add_flag("--strict", options->strict, tr("Fail at the end if a game or a file was skipped"));
  const auto searchers = std::make_shared<study::Searchers>(study::Searchers{.needs_every_result = true});
  add_engine_option(*command, searchers->engine, options->paths);
  terminal::add_jobs_option(*command, options->search);
  terminal::add_search_flags(*command, options->search, tr("Milliseconds a move (250 without another limit)"));
  terminal::add_study_display_options(*command, options->notation, options->ascii);
  add_repetition_rule_flag(*command, options->repetition, tr("the record's own, or asian"));
  add_quiet_round_flag(*command, options->no_capture_ply_limit);
  add_house_rule_flags(*command, options->house_rules);
  command->add_flag("--summary", options->summary, tr("Print only the summary of each player"));
  command->add_option("--db", options->collection, tr("A collection whose aliases join names in the summary"))
      ->type_name("FILE");
  terminal::add_json_flag(*command, options->json, options->notation,
                          tr("One JSON object a game, or with --summary one a player"));
  command->footer(
      tr("Examples:\n  yueqi review game.xqf --notation chinese -o game.html\n"
         "  yueqi review club/ -o club.html --puzzles drills.pgn\n"
         "  yueqi games search --db club.db --player NAME --to pgn | yueqi review --summary"));
  command->callback([options, searchers] {
    catch_interrupts();
    study::run_with(*searchers, {}, options->search,
                    [&] { review::run_review(*options, terminal::Style::detect(options->ascii), std::cout); });
  });
}

}  // namespace yueqi

#include "tools/analysis/analyse.h"
#include "tools/cli/analysis_flags.h"
#include "tools/cli/checked_options.h"
#include "tools/cli/engine_flag.h"
#include "tools/cli/rule_flag.h"
#include "tools/cli/search_flags.h"
#include "tools/console/console.h"
#include "tools/study/searchers.h"

namespace yueqi {

void add_analyse_command(CLI::App& app) {
  auto options = std::make_shared<terminal::AnalyseOptions>();
  CLI::App* command = app.add_subcommand("analyse", tr("Show a position and its best lines"))->alias("analyze");
  command->add_option("fen", options->fen,
                      tr("A FEN, EPD, moves or a link. Default: the positions piped in, or else the start"));
  command->add_option("--moves", options->moves, tr("Moves to play first, in any notation"));
  terminal::add_list_options(*command, options->file, options->encoding, options->search);
  command->add_option("--variant", options->variant, tr("xiangqi, or checkers[:ARMIES]"))->capture_default_str();
  command->add_option("--multipv", options->multi_pv, tr("Lines to show"))->check(in_range(1, 128));
  command->add_option("--searchmoves", options->search_moves, tr("Look at these first moves only, in any notation"));
  command->add_option("--vault", options->vault, tr("A vault or another program's book, in place of the built-in one"))
      ->type_name("FILE");
  const auto searchers = std::make_shared<study::Searchers>();
  command
      ->add_option("--keep", searchers->keep,
                   tr("A vault to show, and to keep the results in; it is made if it is missing"))
      ->type_name("FILE");
  add_engine_option(*command, searchers->engine, options->fen);
  terminal::add_search_flags(*command, options->search, tr("Milliseconds a position (3000 without another limit)"));
  terminal::add_study_display_options(*command, options->notation, options->ascii);
  command->add_flag("--explain", options->explain, tr("Also show the terms of the classic evaluation"));
  command->add_flag("--brief", options->brief, tr("Into a pipe too, leave out the best line of each depth"));
  add_repetition_rule_flag(*command, options->rules.repetition);
  add_quiet_round_flag(*command, options->rules.no_capture_ply_limit);
  add_house_rule_flags(*command, options->rules);
  terminal::add_json_flag(*command, options->json, options->notation,
                          tr("One JSON object a position, or for each line of JSON that asks for one"));
  command->footer(
      tr("Examples:\n  yueqi analyse --moves h2e2 h9g7 --multipv 3 --notation chinese\n"
         "  yueqi analyse --file positions.txt --depth 12 --json"));
  command->callback([options, searchers] {
    catch_interrupts();
    study::run_with(*searchers, options->rules.repetition, options->search, [&] { terminal::run_analyse(*options); });
  });
}

}  // namespace yueqi

#include <iostream>

#include "engine/xiangqi/mate/mate_solver.h"
#include "tools/analysis/solve.h"
#include "tools/cli/analysis_flags.h"
#include "tools/cli/checked_options.h"
#include "tools/cli/rule_flag.h"
#include "tools/cli/search_flags.h"
#include "tools/console/console.h"

namespace yueqi {

void add_solve_command(CLI::App& app) {
  auto options = std::make_shared<terminal::SolveOptions>();
  CLI::App* command = app.add_subcommand("solve", tr("Prove a xiangqi mate, or that there is none"));
  command->add_option("fen", options->fen, tr("The side to move attacks. Default: the positions piped in"));
  terminal::add_list_options(*command, options->file, options->encoding, options->search);
  command->add_flag("--checks-only", options->checks_only, tr("Every move of the attacker must check"));
  command->add_option("--max-moves", options->max_moves, tr("Only a mate in at most this many moves counts"))
      ->check(in_range(1, xiangqi::longest_mate));
  terminal::add_budget_options(*command, options->search, tr("Milliseconds a position (10000 without --nodes)"));
  terminal::add_study_display_options(*command, options->notation, options->ascii);
  add_repetition_rule_flag(*command, options->rules.repetition);
  add_quiet_round_flag(*command, options->rules.no_capture_ply_limit);
  terminal::add_json_flag(*command, options->json, options->notation, tr("One JSON object a position"));
  command->footer(
      tr("Examples:\n  yueqi solve \"4k4/3P1P3/4P4/9/9/9/9/9/9/r2K5 w\" --notation chinese\n"
         "  yueqi solve --file problems.epd --checks-only --json"));
  command->callback([options] {
    catch_interrupts();
    terminal::run_solve(*options, terminal::Style::detect(options->ascii), std::cout);
  });
}

}  // namespace yueqi

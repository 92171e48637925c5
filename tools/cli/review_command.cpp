#include <iostream>

#include "tools/analysis/run_review.h"
#include "tools/cli/batch_console.h"
#include "tools/cli/rule_flag.h"
#include "tools/cli/search_flags.h"
#include "tools/console/console.h"

namespace yueqi {

void add_review_command(CLI::App& app) {
  auto options = std::make_shared<review::ReviewOptions>();
  CLI::App* command = app.add_subcommand("review", "Find the inaccuracies, mistakes and blunders in a xiangqi game");
  command->add_option("record", options->record, "A game in any format that convert reads")->required();
  command->add_option("-o,--output", options->output, "An annotated .pgn or a self-contained .html to write");
  add_force_flag(*command, options->force);
  add_encoding_option(*command, options->encoding);
  command->add_option("--game", options->game, "Which game of the file, from 1")->check(CLI::Range(1, INT32_MAX));
  terminal::add_search_flags(*command, options->search, "Milliseconds a move (250 without another limit)");
  terminal::add_display_options(*command, options->notation, options->ascii);
  add_repetition_rule_flag(*command, options->repetition, "the record's own, or asian");
  command->footer("Example:\n  yueqi review game.xqf --notation chinese -o game.html");
  command->callback([options] {
    catch_interrupts();
    review::run_review(*options, terminal::Style::detect(options->ascii), std::cout);
  });
}

}  // namespace yueqi

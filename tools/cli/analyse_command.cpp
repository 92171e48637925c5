#include "tools/analysis/analyse.h"
#include "tools/cli/batch_console.h"
#include "tools/cli/rule_flag.h"
#include "tools/cli/search_flags.h"
#include "tools/console/console.h"

namespace yueqi {

void add_analyse_command(CLI::App& app) {
  auto options = std::make_shared<terminal::AnalyseOptions>();
  CLI::App* command = app.add_subcommand("analyse", "Show a position and its best lines")->alias("analyze");
  command->add_option("fen", options->fen, "Default: the positions piped in, or else the start position");
  command->add_option("--moves", options->moves, "Moves to play first, in any notation");
  command->add_option("--file", options->file, "One position a line; - is standard input");
  add_encoding_option(*command, options->encoding);
  command->add_option("--variant", options->variant, "xiangqi, or checkers[:ARMIES]")->capture_default_str();
  command->add_option("--multipv", options->multi_pv, "Lines to show")->check(CLI::Range(1, 128));
  terminal::add_search_flags(*command, options->search, "Milliseconds a position (3000 without another limit)");
  terminal::add_display_options(*command, options->notation, options->ascii);
  command->add_flag("--explain", options->explain, "Also show the terms of the classic evaluation");
  command->add_flag("--brief", options->brief, "Into a pipe too, leave out the best line of each depth");
  add_repetition_rule_flag(*command, options->rules.repetition);
  command->add_flag("--json", options->json, "One JSON object a position");
  command->footer(
      "Examples:\n  yueqi analyse --moves h2e2 h9g7 --multipv 3 --notation chinese\n"
      "  yueqi analyse --file positions.txt --depth 12 --json");
  command->callback([options] {
    catch_interrupts();
    terminal::run_analyse(*options);
  });
}

}  // namespace yueqi

#include <iostream>

#include "engine/base/text.h"
#include "tools/cli/batch_console.h"
#include "tools/cli/rule_flag.h"
#include "tools/console/language.h"
#include "tools/display/diagram.h"

namespace yueqi {

void add_diagram_command(CLI::App& app) {
  auto options = std::make_shared<diagram::DiagramOptions>();
  diagram::Look& look = options->look;
  if (language_of(Stream::output) == Language::traditional_chinese) look.script = diagram::Script::traditional;
  CLI::App* command = app.add_subcommand("diagram", tr("Draw a position as SVG, for a handout"));
  command->add_option("fen", options->fen, tr("Default: the start position"));
  command->add_option("--moves", options->moves, tr("Moves to play first, in any notation"));
  command->add_option("-o,--output", options->output, tr("The .svg to write (default: standard output)"));
  add_force_flag(*command, options->force);
  command->add_option("--variant", options->variant, tr("xiangqi, or checkers[:ARMIES] (default: told from the FEN)"));
  command->add_option("--title", options->title, tr("Text above the board"));
  command->add_option_function<std::string>(
      "--caption", [options](const std::string& text) { options->caption = text; },
      tr("Text below it (default: who is to move)"));
  command->add_option("--arrows", options->arrows, tr("Moves to draw as arrows"));
  command->add_option("--circles", options->circles, tr("Points to circle, such as e4"));
  command->add_flag("--no-last-move", options->hides_last_move, tr("Leave the last move unmarked"));
  command->add_flag("--flip", look.flipped, tr("Turn the board round"));
  command->add_flag("--bw", look.black_and_white, tr("Black and white, for a printer or a copier"));
  add_choice(*command, "--pieces", {"simplified", "traditional", "letters"}, tr("Xiangqi: what the pieces bear"),
             [&look](int choice) { look.script = static_cast<diagram::Script>(choice); });
  add_choice(*command, "--coordinates", {"usual", "all", "none"},
             tr("all adds the ICCS letters and ranks, or in checkers each cell's name"),
             [&look](int choice) { look.coordinates = static_cast<diagram::Coordinates>(choice); });
  command->add_flag("--unchecked", options->unchecked, tr("Xiangqi: draw any board, even one without kings"));
  command->add_option("--notation", options->notation, tr("With vietnamese, a move such as C3.1 is not read as WXF"));
  add_repetition_rule_flag(*command, options->rules.repetition);
  add_quiet_round_flag(*command, options->rules.no_capture_ply_limit);
  add_house_rule_flags(*command, options->rules);
  command->footer(
      tr("Examples:\n  yueqi diagram --moves h2e2 h9g7 --arrows h0g2 -o opening.svg\n"
         "  yueqi diagram --variant checkers:6 --bw -o star.svg"));
  command->callback([options] { diagram::run_diagram(*options, std::cout); });
}

}  // namespace yueqi

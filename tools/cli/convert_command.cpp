#include <CLI/CLI.hpp>
#include <memory>

#include "engine/base/text.h"
#include "tools/cli/batch_console.h"
#include "tools/collection/convert.h"
#include "tools/console/language.h"

namespace yueqi {
namespace {

void run_conversion(vault::Conversion conversion, const std::string& encoding) {
  if (conversion.paths.empty()) {
    if (is_terminal(Stream::input)) fail("name the files to convert, or - to type or paste a record");
    conversion.paths = {"-"};
  }
  const bool to_terminal = conversion.output.empty() && is_terminal(Stream::output);
  if (lower_case(conversion.format) == "xqf") {
    if (to_terminal) fail("XQF is not text; name a file with -o");
    use_binary_mode(stdout);
  }
  ProgressLine progress;
  vault::Batch::Listener listener = console_listener(progress);
  if (to_terminal) listener.progress = nullptr;
  vault::Batch batch(listener, encoding);
  convert(conversion, batch, std::cout);
  progress.clear();
  if (batch.games() > 1 || !batch.is_clean()) std::cerr << batch.summary() << '\n';
}

}  // namespace

void add_convert_command(CLI::App& app) {
  const auto conversion = std::make_shared<vault::Conversion>();
  const auto encoding = std::make_shared<std::string>();
  CLI::App* command = app.add_subcommand(
      "convert", tr("Convert game records: PGN, move text, EPD, CSV, XQF, DhtmlXQ, CBR, CBL, CBF, Luna"));
  command->add_option("path", conversion->paths,
                      tr("Files and folders of records; standard input if - or none is given"));
  command->add_option("--to", conversion->format,
                      tr("pgn, moves, fen, xqf, dhtmlxq, luna or luna-fen (what the output's name promises, or pgn)"));
  command->add_option("--notation", conversion->notation,
                      tr("iccs (the default), wxf, chinese, traditional or vietnamese"));
  command->add_flag("--every-position", conversion->every_position,
                    tr("Write the FEN of every position of a game, not only the last"));
  command->add_option("-o,--output", conversion->output, tr("A file for all games, or a folder/ for one file each"));
  add_encoding_option(*command, *encoding);
  command->add_flag("--strict", conversion->strict, tr("Fail if anything is skipped, lost or warned about"));
  add_force_flag(*command, conversion->force);
  command->footer(tr("Example:") + "\n  yueqi convert games/ old.xqf --to pgn --notation chinese -o all.pgn");
  command->callback([conversion, encoding] { run_conversion(*conversion, *encoding); });
}

}  // namespace yueqi

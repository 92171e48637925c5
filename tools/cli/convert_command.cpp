#include <CLI/CLI.hpp>
#include <memory>

#include "tools/cli/batch_console.h"
#include "tools/collection/convert.h"

namespace yueqi {

void add_convert_command(CLI::App& app) {
  const auto conversion = std::make_shared<vault::Conversion>();
  CLI::App* command =
      app.add_subcommand("convert", "Convert game records: PGN, move text, XQF, DhtmlXQ, CBR, CBL, Luna");
  command->add_option("path", conversion->paths, "Files and folders of records")->required();
  command->add_option("--to", conversion->format, "pgn (the default), moves, fen, luna or luna-fen");
  command->add_option("--notation", conversion->notation, "iccs (the default), wxf, chinese or traditional");
  command->add_option("-o,--output", conversion->output, "A file for all games, or a folder/ for one file each");
  command->add_flag("--strict", conversion->strict, "Fail if anything is skipped or warned about");
  command->footer("Example:\n  yueqi convert games/ old.xqf --to pgn --notation chinese -o all.pgn");
  command->callback([conversion] {
    ProgressLine progress;
    vault::Batch::Listener listener = console_listener(progress);
    if (conversion->output.empty() && is_terminal(Stream::output)) listener.progress = nullptr;
    vault::Batch batch(listener);
    convert(*conversion, batch, std::cout);
    progress.clear();
    if (batch.games() > 1 || !batch.is_clean()) std::cerr << batch.summary() << '\n';
  });
}

}  // namespace yueqi

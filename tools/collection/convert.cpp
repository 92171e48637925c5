#include "tools/collection/convert.h"

#include <ostream>

#include "engine/base/error.h"
#include "engine/base/files.h"
#include "engine/base/text.h"
#include "vault/records/write.h"

namespace yueqi::vault {
namespace {

namespace fs = std::filesystem;

struct Writer {
  std::function<std::string(const Record&)> write;
  std::string_view between_games;
  std::string_view extension;
};

Writer make_writer(const std::string& format, Notation notation) {
  if (format == "pgn") return {[=](const Record& game) { return write_pgn(game, notation); }, "\n", ".pgn"};
  if (format == "moves")
    return {[=](const Record& game) { return write_move_list(game, notation) + '\n'; }, "", ".txt"};
  if (format == "fen") return {[](const Record& game) { return game.final_game().fen() + '\n'; }, "", ".fen"};
  if (format != "luna" && format != "luna-fen") {
    fail("the format {} is not one of pgn, moves, fen, luna, luna-fen", quote(format));
  }
  // Luna names its records with bare numbers.
  return {[boards = format == "luna-fen"](const Record& game) { return write_luna(game, boards); }, "\n", ""};
}

// Numbers that are taken are passed over, so that nothing in the folder is lost.
void write_numbered(const fs::path& folder, const std::vector<std::string>& games, std::string_view extension) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) fail("cannot create {}: {}", path_text(folder), error.message());
  int number = 0;
  for (const std::string& game : games) {
    fs::path path;
    do {
      path = folder / formatted("{}{}", ++number, extension);
    } while (fs::exists(path, error));
    write_file_atomically(path, game);
  }
}

void refuse_to_overwrite_input(const std::string& output, const std::vector<std::string>& files) {
  std::error_code error;
  if (!fs::is_regular_file(to_path(output), error)) return;
  for (const std::string& file : files) {
    if (fs::equivalent(to_path(output), to_path(file), error))
      fail("{} is both read and written; name another", output);
  }
}

}  // namespace

void convert(const Conversion& conversion, Batch& batch, std::ostream& stream) {
  const Writer writer = make_writer(lower_case(conversion.format), parse_notation(conversion.notation));
  const std::vector<std::string> files = list_files(conversion.paths);
  const fs::path output = to_path(conversion.output);
  std::error_code ignored;
  const bool to_folder = !output.empty() && (!output.has_filename() || fs::is_directory(output, ignored));
  refuse_to_overwrite_input(conversion.output, files);

  std::vector<std::string> games;
  std::string whole;
  batch.read(files, [&](const Record& record) {
    const std::string_view gap = batch.games() > 1 ? writer.between_games : "";
    if (to_folder) {
      games.push_back(writer.write(record));
    } else if (output.empty()) {
      stream << gap << writer.write(record);
    } else {
      (whole += gap) += writer.write(record);
    }
  });

  if (batch.games() == 0) fail("no game to convert: {}", batch.summary());
  if (conversion.strict && !batch.is_clean()) fail("the input has faults: {}", batch.summary());
  if (to_folder) {
    write_numbered(output, games, writer.extension);
  } else if (!output.empty()) {
    write_file_atomically(output, whole);
  }
}

}  // namespace yueqi::vault

#include "tools/collection/convert.h"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <ostream>
#include <unordered_set>

#include "engine/base/bytes.h"
#include "engine/base/file_lock.h"
#include "engine/base/files.h"
#include "engine/base/output_file.h"
#include "engine/base/standard_streams.h"
#include "engine/base/system_error.h"
#include "engine/base/text.h"
#include "tools/collection/file_kind.h"
#include "tools/console/language.h"
#include "vault/records/read.h"
#include "vault/records/write.h"
#include "vault/records/write_foreign.h"

namespace yueqi::vault {
namespace {

namespace fs = std::filesystem;

struct Writer {
  std::function<std::string(const Record&, Losses&)> write;
  std::string_view between_games;
  std::string_view extension;
  FileKind kind = FileKind::text_records;
};

std::string write_every_fen(const Record& record, Losses& losses) {
  losses.add_all_but_moves(record);
  xiangqi::Game game(record.start());
  std::string text = game.fen() + '\n';
  for (const Move move : record.main_line()) {
    game.make(move);
    (text += game.fen()) += '\n';
  }
  return text;
}

std::string write_last_fen(const Record& record, Losses& losses) {
  losses.add_all_but_moves(record);
  if (record.size() > 1) losses.add(Losses::Kind::moves);
  return record.final_game().fen() + '\n';
}

Writer make_writer(const std::string& format, Notation notation, bool every_position) {
  if (every_position && format != "fen") fail("--every-position is for --to fen, not {}", quote(format));
  if (every_position) return {write_every_fen, "", ".fen"};
  if (format == "pgn") {
    const auto write = [=](const Record& game, Losses& losses) {
      add_pgn_losses(game, losses);
      return write_pgn(game, notation);
    };
    return {write, "\n", ".pgn"};
  }
  if (format == "moves") {
    const auto write = [=](const Record& game, Losses& losses) {
      losses.add_all_but_moves(game);
      return write_move_list(game, notation) + '\n';
    };
    return {write, "", ".txt"};
  }
  if (format == "fen") return {write_last_fen, "", ".fen"};
  if (format == "xqf") return {write_xqf, "", ".xqf", FileKind::xqf};
  if (format == "dhtmlxq" || format == "ubb") return {write_dhtmlxq, "\n", ".ubb", FileKind::dhtmlxq};
  if (format != "luna" && format != "luna-fen") {
    fail("the format {} is not one of pgn, moves, fen, xqf, dhtmlxq, luna, luna-fen", quote(format));
  }
  const auto write = [boards = format == "luna-fen"](const Record& game, Losses& losses) {
    losses.add_all_but_moves(game);
    losses.add_counters(game);
    return write_luna(game, boards);
  };
  // Luna names its records with bare numbers.
  return {write, "\n", ""};
}

bool names_a_folder(const std::string& output) {
  std::error_code ignored;
  return !output.empty() && (!to_path(output).has_filename() || fs::is_directory(to_path(output), ignored));
}

std::string format_of(const Conversion& conversion) {
  const std::string extension = names_a_folder(conversion.output) ? "" : extension_of(conversion.output);
  std::string format = conversion.every_position && conversion.format.empty() ? "fen" : lower_case(conversion.format);
  const bool is_other_text = (extension == ".pgn" && format != "pgn") ||
                             ((extension == ".fen" || extension == ".epd") && format != "fen" && format != "moves");
  if (!format.empty() && is_other_text && !conversion.force) {
    fail("the name {} promises another format than {}; name another, or give --force", conversion.output,
         quote(format));
  }
  if (!format.empty()) return format;
  if (extension == ".fen" || extension == ".epd") return "fen";
  return extension == ".xqf" || extension == ".ubb" || extension == ".dhtmlxq" ? extension.substr(1) : "pgn";
}

// It appears whole or not at all. It replaces nothing, so the disk is not waited for, which would take most of the
// time.
void write_new_file(const fs::path& path, std::string_view content) {
  fs::path temporary = path;
  temporary += ".tmp";
  std::ofstream file(temporary, std::ios::binary);
  file.write(content.data(), std::ssize(content));
  file.close();
  std::error_code error(file ? 0 : errno, std::generic_category());
  if (file) fs::rename(temporary, path, error);
  if (file && !error) return;
  std::error_code ignored;
  fs::remove(temporary, ignored);
  fail("cannot write {}: {}", path_text(path), cause_of(error));
}

// Numbers that are taken are passed over, so that nothing in the folder is lost.
void write_numbered(const fs::path& folder, const std::vector<std::string>& games, std::string_view extension) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) fail("cannot create {}: {}", path_text(folder), cause_of(error));
  // Two writers would pick the same numbers.
  const FileLock lock(folder / "yueqi-numbers", [] {});
  int number = 0;
  for (const std::string& game : games) {
    fs::path path;
    do {
      path = folder / formatted("{}{}", ++number, extension);
    } while (fs::exists(path, error));
    write_new_file(path, game);
  }
}

// Takes out of the files that folders gave those that an earlier run may have written. Returns whether there were any.
bool drop_own_output(std::vector<std::string>& files, const Conversion& conversion, const Writer& writer) {
  const auto is_named = [&](const std::string& file) {
    return std::ranges::any_of(conversion.paths, [&](const std::string& path) { return is_same_file(path, file); });
  };
  if (conversion.output.empty() || is_named(conversion.output)) return false;
  if (!names_a_folder(conversion.output)) {
    if (!holds_kind(conversion.output, writer.kind)) return false;
    return std::erase_if(files, [&](const std::string& file) { return is_same_file(file, conversion.output); }) > 0;
  }
  return 0 < std::erase_if(files, [&](const std::string& file) {
           const fs::path path = to_path(file);
           return extension_of(file) == writer.extension && parse_integer(path_text(path.stem())) &&
                  is_same_file(path_text(path.parent_path()), conversion.output) && !is_named(file);
         });
}

// An output that lies among the inputs is taken for an earlier run's only if replacing it loses no game.
void check_nothing_is_lost(const std::string& file, const Writer& writer,
                           const std::unordered_set<std::uint64_t>& games) {
  const std::string bytes = read_file(to_path(file), max_record_file_bytes);
  bool is_lost = false;
  try {
    Losses ignored;
    read_records(bytes, [&](const Reading& old) {
      is_lost |= !old.record || !games.contains(checksum(writer.write(*old.record, ignored)));
    });
  } catch (const Error&) {
    is_lost = !bytes.empty();
  }
  if (is_lost) fail("{} is both read and written, and has games of its own; name another, or give --force", file);
}

}  // namespace

void convert(const Conversion& conversion, Batch& batch, std::ostream& stream) {
  const Writer writer =
      make_writer(format_of(conversion), parse_notation(conversion.notation), conversion.every_position);
  const std::string& output = conversion.output;
  const bool to_folder = names_a_folder(output);
  std::vector<std::string> files = list_files(conversion.paths);
  const bool is_among_inputs = drop_own_output(files, conversion, writer);
  if (to_folder) {
    check_output_folder(to_path(output));
    if (is_among_inputs)
      batch.note(output, sentence("the numbered files in it are taken for earlier output, and not read"));
  } else if (!output.empty()) {
    check_output_kind(output, writer.kind, files, conversion.force);
  }

  std::vector<std::string> games;
  std::unordered_set<std::uint64_t> written;
  std::string whole;
  Losses losses;
  batch.read(files, [&](const Record& record) {
    std::string text = writer.write(record, losses);
    const std::string_view gap = batch.games() > 1 ? writer.between_games : "";
    if (is_among_inputs) written.insert(checksum(text));
    if (is_among_inputs && conversion.every_position) {
      // Each line is read back as a game of its own.
      for (const std::string_view line : split(text, '\n')) written.insert(checksum(std::string(line) + '\n'));
    }
    if (to_folder) {
      games.push_back(std::move(text));
    } else if (output.empty() && writer.kind != FileKind::xqf) {
      stream << gap << with_controls_spelt(text);
    } else if (batch.games() == 1 || writer.kind != FileKind::xqf) {
      (whole += gap) += text;
    }
  });

  if (is_among_inputs && !to_folder && !conversion.force) check_nothing_is_lost(output, writer, written);
  if (batch.games() == 0) fail("no game to convert: {}", batch.summary());
  if (!to_folder && writer.kind == FileKind::xqf && batch.games() > 1) {
    fail("an XQF file holds one game, and there are {}; give -o a folder/", batch.games());
  }
  const bool is_clean = batch.is_clean();
  const Sentence lost = losses.report();
  if (!lost.empty()) batch.warn(output.empty() ? tr_error("standard output") : output, lost);
  if (conversion.strict && !is_clean) fail("the input has faults: {}", batch.summary());
  if (conversion.strict && !lost.empty()) fail("the conversion loses something; PGN has room for the most");
  if (to_folder) return write_numbered(to_path(output), games, writer.extension);
  if (output.empty()) {
    stream << whole;
  } else {
    write_file_atomically(to_path(output), whole);
  }
}

}  // namespace yueqi::vault

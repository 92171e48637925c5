#include "tools/collection/vault_commands.h"

#include <algorithm>
#include <sstream>

#include "engine/base/error.h"
#include "engine/base/file_lock.h"
#include "engine/base/files.h"
#include "engine/base/output_file.h"
#include "engine/base/standard_streams.h"
#include "engine/base/text.h"
#include "tools/collection/file_kind.h"
#include "tools/console/language.h"
#include "vault/book/build/builder.h"
#include "vault/book/build/obk_export.h"
#include "vault/book/build/text_format.h"
#include "vault/book/vault.h"
#include "vault/notation/glyphs.h"
#include "vault/records/encoding.h"
#include "vault/records/read.h"

namespace yueqi::vault {
namespace {

Sentence vault_moves(std::uint64_t count) { return plural(count, "{} move", "{} moves"); }

std::optional<Import> read_book_text(std::string_view text) {
  if (is_vault_text(text)) return Import{read_vault_text(text)};
  if (is_luna_vault(text)) return read_luna_vault(text);
  const bool is_book = has_leading_line(text, [](std::string_view line) { return is_text_book(folded(line)); });
  return is_book ? std::optional(read_text_book(text)) : std::nullopt;
}

// Nothing if the file is no book, and so perhaps a record.
std::optional<Import> read_book(const std::string& file, std::string_view bytes, Batch& batch) {
  std::optional<Import> book;
  std::error_code ignored;
  if (is_vault_file(bytes)) {
    book = Import{decode_vault(bytes)};
  } else if (is_sqlite_file(bytes)) {
    // A GUI that has the book open keeps its latest rows in a file beside it.
    const bool has_log = std::filesystem::exists(to_path(file + "-wal"), ignored);
    book = has_log ? read_sqlite_book_file(file) : read_sqlite_book(bytes);
  } else if (is_eleeye_book(bytes)) {
    book = read_eleeye_book(bytes);
  } else if (!bytes.starts_with('[') && is_text(bytes, batch.encoding())) {
    const DecodedText decoded = decode(bytes, batch.encoding());
    book = read_book_text(decoded.text);
    if (book && !decoded.damage.empty()) batch.warn(file, decoded.damage);
    if (book && !decoded.doubt.empty()) batch.note(file, decoded.doubt);
  }
  if (!book) return book;
  for (const Sentence& warning : book->warnings) batch.warn(file, warning);
  return book;
}

// A vault's contents as they are stored, or another book's as `vault build` would store them.
Contents load_contents(const std::string& file, Batch& batch, std::uint64_t& size) {
  const Vault vault = Vault::open(file);
  size = vault.size();
  if (vault.is_native()) return vault.contents();
  Builder builder(0);
  for (const std::string& part : Vault::files_in(file)) {
    const auto book = parse_file(to_path(part), max_record_file_bytes,
                                 [&](std::string_view bytes) { return read_book(part, bytes, batch); });
    if (book) builder.add_contents(book->contents);
  }
  return std::move(builder).finish();
}

class Build {
 public:
  Build(const BuildOptions& options, Batch& batch, const Contents& old)
      : options_(options), batch_(batch), builder_(options.plies.value_or(old.plies)) {
    builder_.add_contents(old);
    builder_.add_credit(options.credit);
  }

  Contents gather(std::span<const std::string> files) {
    batch_.read(
        files, [&](const Record& record) { add_game(record); },
        [&](const std::string& file, std::string_view bytes) { return add_book(file, bytes); });
    if (batch_.games() + books_ == 0) fail("nothing to store: {}", batch_.summary());
    if (options_.strict && !batch_.is_clean()) fail("the input has faults: {}", batch_.summary());
    Contents contents = std::move(builder_).finish(options_.min_games);
    // An exported vault is rebuilt as it was.
    if (!options_.plies && !options_.extend && batch_.games() == 0 && book_plies_ > 0) contents.plies = book_plies_;
    return contents;
  }

  std::string summary() const {
    std::string text = tr("{}", batch_.summary()) + '\n' + book_reports_;
    if (batch_.games() > 0) {
      text += tr("counted {}; left out {} and {} without moves",
                 plural(batch_.games() - duplicates_ - empty_games_, "{} new game", "{} new games"),
                 plural(duplicates_, "{} duplicate", "{} duplicates"), plural(empty_games_, "{} game", "{} games")) +
              '\n';
    }
    if (books_ > 0)
      text += tr("imported {} from {}", vault_moves(book_moves_), plural(books_, "{} book", "{} books")) + '\n';
    return text;
  }

 private:
  void add_game(const Record& record) {
    empty_games_ += record.size() == 1;
    duplicates_ += !builder_.add_game(record);
  }

  bool add_book(const std::string& file, std::string_view bytes) {
    const std::optional<Import> book = read_book(file, bytes, batch_);
    if (!book) return false;
    if (!book->report.empty()) book_reports_ += tr("{}: {}", file, book->report) + '\n';
    const std::uint64_t known = builder_.add_contents(book->contents);
    if (known > 0 && known < book->contents.games.size()) {
      batch_.warn(file, sentence("{} of its games were counted already, and now count twice", known));
    }
    ++books_;
    book_moves_ += book->contents.entries.size();
    book_plies_ = std::max(book_plies_, book->contents.plies);
    return true;
  }

  const BuildOptions& options_;
  Batch& batch_;
  Builder builder_;
  std::uint64_t duplicates_ = 0;
  std::uint64_t empty_games_ = 0;
  std::uint64_t books_ = 0;
  std::uint64_t book_moves_ = 0;
  int book_plies_ = 0;
  std::string book_reports_;
};

std::size_t drop_blunders(Contents& contents, const BuildOptions& options) {
  std::vector<Entry> kept;
  for (std::size_t at = 0; at < contents.entries.size(); ++at) {
    const auto [position, move] = as_played(contents.entries[at]);
    if (!options.is_blunder(position, move, at, contents.entries.size())) kept.push_back(contents.entries[at]);
  }
  contents.entries.swap(kept);
  return kept.size() - contents.entries.size();
}

// The vault may lie in a folder that is read, where it is no input unless it is named as one.
std::vector<std::string> inputs_of(const BuildOptions& options) {
  std::vector<std::string> files = list_files(options.paths);
  const auto is_output = [&](const std::string& file) { return is_same_file(file, options.output); };
  if (std::ranges::none_of(options.paths, is_output) && holds_kind(options.output, FileKind::vault)) {
    std::erase_if(files, is_output);
  }
  return files;
}

}  // namespace

void build_vault(const BuildOptions& options, Batch& batch, std::ostream& stream) {
  const std::vector<std::string> files = inputs_of(options);
  // A vault that is extended keeps its name, whatever that promises.
  if (options.extend) {
    check_output(options.output, {files, {}, options.force});
  } else {
    check_output_kind(options.output, FileKind::vault, files, options.force);
  }
  const FileLock lock(to_path(options.output),
                      [&] { batch.note(options.output, sentence("waiting for another writer")); });
  Build build(options, batch,
              options.extend ? Vault::open(options.output).contents() : Contents{BuildOptions::default_plies});
  Contents contents = build.gather(files);
  std::string report = build.summary();
  if (options.is_blunder) {
    report += for_output(plural(drop_blunders(contents, options), "dropped {} blunder", "dropped {} blunders")) + '\n';
  }
  const std::string file = encode_vault(contents);
  write_file_atomically(to_path(options.output), file);
  report += tr("stored {} in {}: {}, {}", vault_moves(contents.entries.size()),
               plural(contents.positions(), "{} position", "{} positions"), options.output,
               plural(file.size(), "{} byte", "{} bytes"));
  stream << with_controls_spelt(report) << '\n';
}

void print_info(const std::string& file, Batch& batch, std::ostream& stream) {
  std::uint64_t size = 0;
  const Contents contents = load_contents(file, batch, size);
  std::string text = tr("file {}\nversion {}\nbytes {}\npositions {}\nmoves {}\ngames {}\nplies {}\n",
                        file.empty() ? tr("the embedded vault") : file, file_version, size, contents.positions(),
                        contents.entries.size(), contents.games.size(), contents.plies);
  for (const std::string_view line : split(contents.credit, '\n')) {
    if (!line.empty()) text += tr("credit {}", line) + '\n';
  }
  stream << with_controls_spelt(text);
}

void export_vault(const ExportOptions& options, Batch& batch, std::ostream& stream) {
  const std::string format = lower_case(options.format);
  if (!format.empty() && format != "text" && format != "obk") fail("the format {} is not text or obk", quote(format));
  const bool as_obk = format.empty() ? promised_kind(options.output) == FileKind::obk : format == "obk";
  if (options.output.empty() && as_obk) fail("an .obk book is a database; name its file with -o");
  if (!options.output.empty()) {
    check_output_kind(options.output, as_obk ? FileKind::obk : FileKind::vault_text, Vault::files_in(options.file),
                      options.force);
  }
  std::uint64_t size = 0;
  Contents contents = load_contents(options.file, batch, size);
  if (options.output.empty()) {
    contents.credit = with_controls_spelt(contents.credit);
    return write_vault_text(contents, stream);
  }
  std::ostringstream text;
  if (!as_obk) write_vault_text(contents, text);
  write_file_atomically(to_path(options.output), as_obk ? write_obk(contents) : text.str());
}

}  // namespace yueqi::vault

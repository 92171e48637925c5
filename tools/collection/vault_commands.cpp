#include "tools/collection/vault_commands.h"

#include <sstream>

#include "engine/base/error.h"
#include "engine/base/files.h"
#include "engine/base/text.h"
#include "vault/book/build/builder.h"
#include "vault/book/build/text_format.h"
#include "vault/book/vault.h"
#include "vault/records/encoding.h"
#include "vault/records/pgn_headers.h"

namespace yueqi::vault {
namespace {

// Nothing if the file is no book, and so perhaps a record.
std::optional<Import> read_book(std::string_view bytes) {
  if (is_vault_file(bytes)) return Import{decode_vault(bytes)};
  if (is_eleeye_book(bytes)) return read_eleeye_book(bytes);
  // Both text formats are told by their ASCII, which spares most records a second decoding.
  const std::string_view start = bytes.substr(0, 2048);
  if (start.starts_with('[') || !is_text(start)) return std::nullopt;
  const std::string head = decode_text(start);
  if (is_vault_text(head)) return Import{read_vault_text(decode_text(bytes))};
  if (is_luna_vault(head)) return read_luna_vault(decode_text(bytes));
  return std::nullopt;
}

class Build {
 public:
  Build(const BuildOptions& options, Batch& batch, const Contents& old)
      : options_(options), batch_(batch), builder_(options.plies.value_or(old.plies)) {
    builder_.add_contents(old);
    builder_.add_credit(options.credit);
  }

  Contents gather() {
    batch_.read(
        list_files(options_.paths), [&](const Record& record) { add_game(record); },
        [&](const std::string& file, std::string_view bytes) { return add_book(file, bytes); });
    if (batch_.games() + books_ == 0) fail("nothing to store: {}", batch_.summary());
    if (options_.strict && !batch_.is_clean()) fail("the input has faults: {}", batch_.summary());
    Contents contents = std::move(builder_).finish(options_.min_games);
    // An exported vault is rebuilt as it was.
    if (!options_.plies && !options_.extend && batch_.games() == 0 && book_plies_ > 0) contents.plies = book_plies_;
    return contents;
  }

  std::string summary() const {
    std::string text = batch_.summary() + '\n';
    if (batch_.games() > 0) {
      text += formatted("counted {}; left out {} and {} without moves\n",
                        counted(batch_.games() - duplicates_ - empty_games_, "new game"),
                        counted(duplicates_, "duplicate"), counted(empty_games_, "game"));
    }
    if (books_ > 0) text += formatted("imported {} from {}\n", counted(book_moves_, "move"), counted(books_, "book"));
    return text;
  }

 private:
  void add_game(const Record& record) {
    empty_games_ += record.size() == 1;
    duplicates_ += !builder_.add_game(record);
  }

  bool add_book(const std::string& file, std::string_view bytes) {
    const std::optional<Import> book = read_book(bytes);
    if (!book) return false;
    for (const std::string& warning : book->warnings) batch_.warn(file, warning);
    const std::uint64_t known = builder_.add_contents(book->contents);
    if (known > 0 && known < book->contents.games.size()) {
      batch_.warn(file, formatted("{} of its games were counted already, and now count twice", known));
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

// A build can take minutes, so a mistake in the output's name should show before it.
void check_output(const BuildOptions& options) {
  namespace fs = std::filesystem;
  const fs::path path = to_path(options.output);
  std::error_code error;
  if (path.empty() || fs::is_directory(path, error)) fail("the vault needs a file name, not {}", quote(options.output));
  if (path.has_parent_path() && !fs::is_directory(path.parent_path(), error)) {
    fail("cannot write {}: there is no such folder", options.output);
  }
  for (const std::string& input : options.paths) {
    if (fs::equivalent(path, to_path(input), error)) fail("{} is both read and written; name another", options.output);
  }
}

}  // namespace

void build_vault(const BuildOptions& options, Batch& batch, std::ostream& stream) {
  check_output(options);
  Build build(options, batch,
              options.extend ? Vault::open(options.output).contents() : Contents{BuildOptions::default_plies});
  Contents contents = build.gather();
  std::string report = build.summary();
  if (options.is_blunder) report += formatted("dropped {}\n", counted(drop_blunders(contents, options), "blunder"));
  const std::string file = encode_vault(contents);
  write_file_atomically(to_path(options.output), file);
  stream << report
         << formatted("stored {} in {}: {}, {}\n", counted(contents.entries.size(), "move"),
                      counted(contents.positions(), "position"), options.output, counted(file.size(), "byte"));
}

void print_probe(const std::string& file, const std::string& fen, const std::vector<std::string>& moves,
                 std::ostream& stream) {
  Position position = fen.empty() || fen == "startpos" ? standard_start().position : parse_written_fen(fen).position;
  for (const std::string& words : moves) {
    for (const std::string_view move : split_words(words)) position.make(read_move(position, move));
  }
  for (const std::string& line : probe_lines(Vault::open(file), position)) stream << line << '\n';
}

void print_info(const std::string& file, std::ostream& stream) {
  const Vault vault = Vault::open(file);
  const Contents contents = vault.contents();
  stream << formatted("file {}\nversion {}\nbytes {}\npositions {}\nmoves {}\ngames {}\nplies {}\n", vault.name(),
                      file_version, vault.size(), contents.positions(), contents.entries.size(), contents.games.size(),
                      contents.plies);
  for (const std::string_view line : split(contents.credit, '\n')) {
    if (!line.empty()) stream << "credit " << line << '\n';
  }
}

void export_vault(const std::string& file, const std::string& output, std::ostream& stream) {
  const Contents contents = Vault::open(file).contents();
  if (output.empty()) return write_vault_text(contents, stream);
  std::ostringstream text;
  write_vault_text(contents, text);
  write_file_atomically(to_path(output), text.str());
}

}  // namespace yueqi::vault

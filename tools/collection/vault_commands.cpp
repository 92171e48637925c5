#include "tools/collection/vault_commands.h"

#include <algorithm>
#include <ostream>

#include "engine/base/error.h"
#include "engine/base/file_lock.h"
#include "engine/base/files.h"
#include "engine/base/output_file.h"
#include "engine/base/standard_streams.h"
#include "engine/base/text.h"
#include "tools/collection/file_kind.h"
#include "tools/collection/vault_input.h"
#include "tools/console/language.h"
#include "vault/book/build/repertoire.h"
#include "vault/book/study/backup.h"

namespace yueqi::vault {
namespace {

Sentence vault_moves(std::uint64_t count) { return plural(count, "{} move", "{} moves"); }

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
    if (variations_ > 0) {
      batch_.warn(file_with_variations_, plural(variations_, "{} variation is left out; --repertoire takes them all",
                                                "{} variations are left out; --repertoire takes them all"));
    }
    if (options_.strict && !batch_.is_clean()) fail("the input has faults: {}", batch_.summary());
    Contents contents = std::move(builder_).finish(options_.min_games);
    // An exported vault is rebuilt as it was.
    if (!options_.plies && !options_.extend && batch_.games() == 0 && book_plies_ > 0) contents.plies = book_plies_;
    return contents;
  }

  std::string summary() const {
    std::string text = tr("{}", batch_.summary()) + '\n' + book_reports_;
    if (batch_.games() > 0 && options_.repertoire.bits == 0) {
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
    if (options_.repertoire.bits != 0)
      return add_repertoire(builder_, record, options_.repertoire, options_.plies.value_or(Record::max_plies));
    if (variations_ == 0) file_with_variations_ = file_;
    variations_ += count_variations(record);
    empty_games_ += record.size() == 1;
    duplicates_ += !builder_.add_game(record);
  }

  bool add_book(const std::string& file, std::string_view bytes) {
    file_ = file;
    std::optional<Import> book = read_book(file, bytes, batch_);
    if (!book) return false;
    if (options_.repertoire.bits != 0) make_repertoire(book->contents, options_.repertoire);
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
  std::string file_;                  // being read
  std::string file_with_variations_;  // the first
  std::uint64_t variations_ = 0;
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
    // What the opponent may get wrong is worth keeping.
    if (contents.entries[at].marks.has_any(Marks::reply) ||
        !options.is_blunder(position, move, at, contents.entries.size()))
      kept.push_back(contents.entries[at]);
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

// Hours of searching are not replaced by what takes seconds to build.
void check_scores_stay(const BuildOptions& options, const Contents& contents) {
  if (options.extend || options.force || !contents.engines.empty() || !holds_kind(options.output, FileKind::vault))
    return;
  try {
    if (Vault::open(options.output).preamble().engines.empty()) return;
  } catch (const Error&) {
    return;  // a damaged vault may be built again
  }
  fail("will not replace {}: it holds a study's scores; `vault add` keeps them, and --force does not", options.output);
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
  check_scores_stay(options, contents);
  std::string report = build.summary();
  if (options.is_blunder) {
    report += for_output(plural(drop_blunders(contents, options), "dropped {} blunder", "dropped {} blunders")) + '\n';
  }
  back_up(contents);
  const std::string file = encode_vault(contents);
  write_file_atomically(to_path(options.output), file);
  report += tr("stored {} in {}: {}, {}", vault_moves(contents.entries.size()),
               plural(contents.positions(), "{} position", "{} positions"), options.output,
               plural(file.size(), "{} byte", "{} bytes"));
  stream << with_controls_spelt(report) << '\n';
}

void print_info(const std::string& file, Batch& batch, std::ostream& stream) {
  const Vault vault = Vault::open(file);
  const Contents contents = load_contents(vault, batch).contents;
  std::string text = tr("file {}\nversion {}\nbytes {}\npositions {}\nmoves {}\ngames {}\nplies {}\n",
                        file.empty() ? tr("the embedded vault") : file, vault.version(), vault.size(),
                        contents.positions(), contents.entries.size(), contents.games.size(), contents.plies);
  const auto scored =
      std::ranges::count_if(contents.entries, [](const Entry& entry) { return entry.finding.has_eval(); });
  if (scored > 0) text += tr("scored {}\nrule {}\n", scored, names_of(contents.rule).flag);
  for (const std::string& engine : contents.engines) text += tr("engine {}", engine) + '\n';
  if (!contents.notes.empty()) text += tr("notes {}", contents.notes.size()) + '\n';
  if (contents.repertoire.bits != 0) text += tr("repertoire {}", sides_text(contents.repertoire)) + '\n';
  for (const std::string_view line : split(contents.credit, '\n')) {
    if (!line.empty()) text += tr("credit {}", line) + '\n';
  }
  stream << with_controls_spelt(text);
}

}  // namespace yueqi::vault

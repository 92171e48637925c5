#include "tools/collection/games_import.h"

#include <algorithm>
#include <optional>

#include "engine/base/files.h"
#include "engine/base/output_file.h"
#include "engine/base/standard_streams.h"
#include "engine/base/text.h"
#include "tools/collection/file_kind.h"
#include "tools/collection/games_upkeep.h"
#include "tools/console/language.h"
#include "tools/console/printable.h"
#include "vault/database/importer.h"

namespace yueqi::vault {
namespace {

// Batch takes an Error for the fault of the file that it reads, and goes on. One of the collection must stop it.
struct CollectionFault : std::exception {
  explicit CollectionFault(const Error& error) : cause(sentence_of(error)) {}

  Sentence cause;
};

class ImportRun {
 public:
  ImportRun(const GamesImport& import, Batch& batch) : import_(import), batch_(batch) {}

  // A file that exists is checked before any work. A new one is made only for its first game.
  void run(std::span<const std::string> files, bool exists) {
    if (exists) with_importer([](Importer&) {});
    batch_.read(
        files, [&](const Record& record) { add(record); },
        [&](const std::string& file, std::string_view /*bytes*/) {
          source_ = file;
          return false;
        });
    if (batch_.games() == 0) fail("nothing to store: {}", batch_.summary());
    if (import_.strict && !batch_.is_clean()) fail("the input has faults: {}", batch_.summary());
    with_importer([&](Importer& importer) { stored_ = importer.games(); });
    commit();
  }

  // Drops what is not committed.
  void close() { importer_.reset(); }
  bool has_committed() const { return has_committed_; }

  std::string report() const {
    std::string text = list_ + tr("{}", batch_.summary()) + '\n';
    text += tr("added {}; left out {}", plural(added_, "{} game", "{} games"),
               plural(batch_.games() - added_, "{} duplicate", "{} duplicates")) +
            '\n';
    const auto add_line = [&](std::uint64_t count, const Sentence& line) {
      if (count > 0) text += for_output(line) + '\n';
    };
    add_line(merged_, plural(merged_, "{} duplicate gave its game notes or tags that it lacked",
                             "{} duplicates gave their games notes or tags that they lacked"));
    add_line(likely_copies_,
             plural(likely_copies_, "kept {} likely copy, game {} of game {}; `yueqi games duplicates` lists them all",
                    "kept {} likely copies, such as game {} of game {}; `yueqi games duplicates` lists them all",
                    first_likely_.id, first_likely_.likely));
    add_line(unclear_dates_,
             plural(unclear_dates_, "{} game has a date with no clear year, {}; --since and --until pass it over",
                    "{} games have a date with no clear year, such as {}; --since and --until pass them over",
                    quote(unclear_date_)));
    return text + tr("{} holds {}", import_.file, plural(stored_, "{} game", "{} games")) + '\n';
  }

 private:
  template <typename Action>
  void with_importer(const Action& action) {
    try {
      if (!importer_) importer_.emplace(import_.file);
      action(*importer_);
    } catch (const Error& error) {
      throw CollectionFault(error);
    }
  }

  void add(const Record& record) {
    Importer::Outcome outcome{};
    with_importer([&](Importer& importer) { outcome = importer.add(record); });
    if (import_.progress && batch_.games() % 256 == 0) import_.progress(batch_.games());
    if (import_.lists_copies) list(record, outcome);
    merged_ += outcome.fate == Importer::Fate::merged;
    if (outcome.fate != Importer::Fate::added) return;
    if (outcome.likely != 0 && likely_copies_++ == 0) first_likely_ = outcome;
    ++added_;
    const std::string_view date = record.tag("Date");
    const bool is_unclear = date.find_first_not_of("0?.-/ ") != std::string_view::npos && !read_date(date);
    if (is_unclear && !heading_of(record).date && unclear_dates_++ == 0) unclear_date_ = date;
    // At the end of a block of the index, whose rows are then written only once.
    if (!import_.strict && (outcome.id + 1) % PositionIndex::block_games == 0) commit();
  }

  void list(const Record& record, const Importer::Outcome& outcome) {
    const auto [fate, id, likely] = outcome;
    if (fate == Importer::Fate::added && likely == 0) return;
    const std::string verdict = fate == Importer::Fate::duplicate ? tr("left out as a copy of game {}", id)
                                : fate == Importer::Fate::merged
                                    ? tr("merged into game {}", id)
                                    : tr("kept as game {}, a likely copy of game {}", id, likely);
    list_ += formatted("{}\t{}\t{}\t{}\t{}\n", printable(source_), printable(record.tag("Date")),
                       printable(record.tag("Red")), printable(record.tag("Black")), verdict);
  }

  void commit() {
    with_importer([](Importer& importer) { importer.commit(); });
    has_committed_ = true;
  }

  const GamesImport& import_;
  Batch& batch_;
  std::optional<Importer> importer_;
  bool has_committed_ = false;
  std::uint64_t added_ = 0;
  std::uint64_t merged_ = 0;
  std::uint64_t likely_copies_ = 0;
  Importer::Outcome first_likely_{};
  std::int64_t stored_ = 0;
  std::string source_;  // the file being read
  std::string list_;
  std::uint64_t unclear_dates_ = 0;
  std::string unclear_date_;
};

// The collection may lie in a folder that is read.
std::vector<std::string> records_among(const GamesImport& import) {
  const auto is_collection = [&](const std::string& file) { return is_same_file(file, import.file); };
  if (std::ranges::any_of(import.paths, is_collection)) fail("{} is both read and written", import.file);
  std::vector<std::string> files = list_files(import.paths);
  const std::string name = path_text(to_path(import.file).filename());
  std::erase_if(files, [&](const std::string& file) {
    return file.ends_with(name + "-journal") || (file.ends_with(name) && is_collection(file));
  });
  return files;
}

}  // namespace

std::string import_games(const GamesImport& import, Batch& batch) {
  namespace fs = std::filesystem;
  const std::vector<std::string> files = records_among(import);
  const fs::path path = to_path(import.file);
  const FileLock lock = lock_collection(import.file, batch);
  std::error_code ignored;
  const bool exists = fs::exists(path, ignored);
  if (!exists && promised_kind(import.file) != FileKind::unknown) {
    fail("the name {} promises another format than a game collection; try one that ends in .db", import.file);
  }

  ImportRun run(import, batch);
  const auto undo = [&] {
    run.close();
    if (!exists && !run.has_committed()) fs::remove(path, ignored);
  };
  try {
    run.run(files, exists);
  } catch (const CollectionFault& fault) {
    undo();
    fail("{}: {}", import.file, fault.cause);
  } catch (...) {
    undo();
    throw;
  }
  return with_controls_spelt(run.report());
}

}  // namespace yueqi::vault

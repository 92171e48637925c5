// Turning the rows of other programs' books into a vault's entries.
#include <algorithm>
#include <unordered_set>

#include "engine/base/bytes.h"
#include "engine/base/text.h"
#include "engine/xiangqi/board/move_generation.h"
#include "vault/book/build/imports.h"
#include "vault/book/foreign_book.h"
#include "vault/notation/glyphs.h"
#include "vault/records/encoding.h"
#include "vault/records/formats.h"

namespace yueqi::vault {
namespace {

// The entries that have a memo, by their place, with its number.
using MemoPlaces = std::vector<std::pair<std::size_t, std::uint32_t>>;

// A key cannot be turned back into a position, so the positions are found by playing forward from the start.
class Walk {
 public:
  Walk(const ForeignBook& book, std::vector<Entry>& entries, MemoPlaces& memos)
      : book_(book), keys_(book.keys()), entries_(entries), memos_(memos), is_taken_(book.rows().size()) {}

  void run() {
    take_rows(standard_start().position);
    enqueue(standard_start().position);
    // A book often lists one side's moves only, so every move is tried, from the book's positions and their successors.
    while (!waiting_.empty()) {
      const Position position = waiting_.back();
      waiting_.pop_back();
      try_moves(position);
    }
  }

  std::uint64_t reached_rows() const { return reached_rows_; }
  std::uint64_t reached_keys() const { return reached_keys_; }

 private:
  static Position after(Position position, Move move) {
    position.make(move);
    return position;
  }

  std::size_t place_of(const BookRow& row) const { return &row - book_.rows().data(); }
  bool is_new(std::span<const BookRow> rows) const { return !rows.empty() && !is_taken_[place_of(rows[0])]; }

  std::uint64_t change(const Position& position, Move move, bool mirror) const {
    const Move seen = mirror ? mirrored(move) : move;
    const int mover = type_of(position.at(move.from()));
    const std::uint64_t moved =
        keys_.sides[0] ^ keys_.sides[1] ^ keys_.of(mover, seen.from()) ^ keys_.of(mover, seen.to());
    return position.is_empty(move.to()) ? moved : moved ^ keys_.of(type_of(position.at(move.to())), seen.to());
  }

  void try_moves(const Position& position) {
    const std::uint64_t key = keys_.key(position);
    const std::uint64_t image = keys_.key(position, true);
    for (const Move move : legal_moves(position)) {
      if (is_new(book_.rows_of(key ^ change(position, move, false))) ||
          is_new(book_.rows_of(image ^ change(position, move, true)))) {
        take_rows(after(position, move));
      }
    }
  }

  void take_rows(const Position& position) {
    for (const bool mirror : {false, true}) {
      const auto rows = book_.rows_for(position, mirror);
      if (!is_new(rows)) continue;
      is_taken_[place_of(rows[0])] = true;
      ++reached_keys_;
      enqueue(position);
      for (const BookRow& row : rows) {
        const Move move = mirror ? mirrored(row.move) : row.move;
        if (!is_legal(position, move)) continue;
        ++reached_rows_;
        const Counts counts = book_.counts_of(row);
        if (row.memo != 0) memos_.emplace_back(entries_.size(), row.memo);
        if (counts.frequency() > 0) entries_.push_back(make_entry(position, move, counts));
        enqueue(after(position, move));
      }
    }
  }

  // A position stands for its mirror image too.
  void enqueue(const Position& position) {
    const std::uint64_t either = std::min(obk_keys().key(position), obk_keys().key(position, true));
    if (queued_.insert(either).second) waiting_.push_back(position);
  }

  const ForeignBook& book_;
  const KeyScheme& keys_;
  std::vector<Entry>& entries_;
  MemoPlaces& memos_;
  std::vector<bool> is_taken_;  // at the first row of each key
  std::unordered_set<std::uint64_t> queued_;
  std::vector<Position> waiting_;
  std::uint64_t reached_rows_ = 0;
  std::uint64_t reached_keys_ = 0;
};

// A book may list a move twice, or again for the mirror image, with the same games: only the best row counts.
void settle(Contents& contents) {
  std::vector<Entry>& entries = contents.entries;
  const auto rank = [](const Counts& c) { return std::array{c.weight, c.games, c.wins, c.draws}; };
  std::sort(entries.begin(), entries.end(), [&](const Entry& a, const Entry& b) {
    if (comes_before(a, b) || comes_before(b, a)) return comes_before(a, b);
    const auto form = [](const Entry& entry) { return 4 * entry.only_black + 2 * entry.only_mirrored + entry.as_twin; };
    return a.counts != b.counts ? rank(a.counts) > rank(b.counts) : form(a) < form(b);
  });
  entries.erase(
      std::unique(entries.begin(), entries.end(), [](const Entry& a, const Entry& b) { return !comes_before(a, b); }),
      entries.end());
  if (std::ranges::none_of(entries, [](const Entry& entry) { return entry.counts.games > 0; })) return;
  // Its results get a fingerprint as a game does, so that they are not counted again.
  std::uint64_t fingerprint = 0;
  for (const Entry& entry : entries) {
    std::string bytes(entry.key.bytes.begin(), entry.key.bytes.end());
    append_number(bytes, entry.move.code());
    append_numbers<std::uint32_t>(bytes, rank(entry.counts));
    fingerprint += checksum(bytes);
  }
  contents.games = {fingerprint};
}

std::uint64_t count_keys(std::span<const BookRow> rows) {
  std::uint64_t keys = 0;
  for (std::size_t at = 0; at < rows.size(); ++at) keys += at == 0 || rows[at].key != rows[at - 1].key;
  return keys;
}

void add_memos(Import& import, const MemoPlaces& places, std::span<const std::string> texts) {
  std::vector<Memo> memos;
  // Older GUIs write GBK, and a memo is too short for its encoding to be told.
  for (const std::string& text : texts)
    memos.push_back(Memo::read(is_utf8(text) ? text : decode_code_page(text, Encoding::gbk)));
  for (const auto& [place, number] : places) {
    Entry& entry = import.contents.entries[place];
    entry.finding = memos[number - 1].finding;
    import.contents.add_note(entry, memos[number - 1].note);
  }
}

Import import_rows(const std::function<BookScan(const RowVisitor&)>& scan_with) {
  Import import;
  std::vector<BookRow> keyed;
  MemoPlaces memos;
  const BookScan scan = scan_with([&](const BookRow& row, const xiangqi::Setup* board) {
    if (board == nullptr) return keyed.push_back(row);
    const Position position = build_position(*board);
    check_legal(position, row.move);
    if (row.memo != 0) memos.emplace_back(import.contents.entries.size(), row.memo);
    import.contents.entries.push_back(make_entry(position, row.move, playable(row.counts)));
  });
  std::uint64_t reached = import.contents.entries.size();
  if (scan.faulty > 0) {
    import.warnings.push_back(plural(scan.faulty, "{} row cannot be read; the first is {}",
                                     "{} rows cannot be read; the first is {}", scan.first_fault));
  }
  if (!keyed.empty()) {
    const ForeignBook book(scan.format, std::move(keyed));
    Walk walk(book, import.contents.entries, memos);
    walk.run();
    reached = walk.reached_rows();
    if (reached < book.rows().size()) {
      const std::uint64_t keys = count_keys(book.rows());
      import.warnings.push_back(
          keys == walk.reached_keys()
              ? plural(book.rows().size() - reached, "{} row left out for an illegal move",
                       "{} rows left out for an illegal move")
              : sentence("{} of the book's {} positions are left out: no line from the start leads there; BookFile "
                         "plays from all of them",
                         keys - walk.reached_keys(), keys));
    }
  }
  import.report = plural(scan.rows, "reached {1} of {0} row", "reached {1} of {0} rows", reached);
  if (scan.disabled > 0) import.report = sentence("{}; the book disables {}", import.report, scan.disabled);
  import.disabled_rows = scan.disabled;
  add_memos(import, memos, scan.memos);
  settle(import.contents);
  return import;
}

}  // namespace

std::uint32_t eleeye_key(const Position& position) { return static_cast<std::uint32_t>(eleeye_keys().key(position)); }

Import read_eleeye_book(std::string_view bytes) {
  return import_rows([&](const RowVisitor& visit) { return scan_eleeye_book(bytes, visit); });
}

Import read_sqlite_book(std::string_view bytes) {
  return import_rows([&](const RowVisitor& visit) { return scan_sqlite_bytes(bytes, visit); });
}

Import read_sqlite_book_file(const std::string& file) {
  return import_rows([&](const RowVisitor& visit) { return scan_sqlite_file(file, visit); });
}

Import read_text_book(std::string_view text) {
  const bool is_plain = std::ranges::none_of(text, [](char byte) { return (byte & 0x80) != 0; });
  const std::string narrow = is_plain ? "" : folded(text);
  return import_rows([&](const RowVisitor& visit) { return scan_text_book(is_plain ? text : narrow, visit); });
}

}  // namespace yueqi::vault

#include "vault/book/foreign_book.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <mutex>
#include <numeric>

#include "engine/base/files.h"
#include "engine/xiangqi/board/attacks.h"

namespace yueqi::vault {
namespace {

std::shared_ptr<const ForeignBook> load_book(const std::string& file, std::string_view head) {
  std::vector<BookRow> rows;
  const RowVisitor keep = [&](const BookRow& row, const xiangqi::Setup*) { rows.push_back(row); };
  const auto whole = [&] { return read_file(to_path(file), ForeignBook::max_plain_bytes); };
  BookScan scan = is_sqlite_file(head)   ? scan_sqlite_file(file, keep)
                  : is_eleeye_book(head) ? scan_eleeye_book(whole(), keep)
                                         : scan_text_book(whole(), keep);
  if (rows.empty() && scan.faulty > 0) fail("no row of the book can be read: {}", scan.first_fault);
  return std::make_shared<ForeignBook>(scan.format, std::move(rows), std::move(scan.memos));
}

bool ranks_higher(const Counts& a, const Counts& b) {
  return std::pair(a.weight, a.games) > std::pair(b.weight, b.games);
}

}  // namespace

ForeignBook::ForeignBook(BookFormat format, std::vector<BookRow> rows, std::vector<std::string> memos)
    : format_(format), rows_(std::move(rows)), memos_(std::move(memos)) {
  std::sort(rows_.begin(), rows_.end(), [](const BookRow& a, const BookRow& b) {
    if (a.key != b.key) return a.key < b.key;
    return a.move != b.move ? a.move.code() < b.move.code() : ranks_higher(a.counts, b.counts);
  });
  const int bits = std::max(1, static_cast<int>(std::bit_width(rows_.size())));
  shift_ = (format == BookFormat::eleeye ? 32 : 64) - bits;
  starts_.resize((std::size_t{1} << bits) + 1);
  for (const BookRow& row : rows_) ++starts_[(row.key >> shift_) + 1];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
}

std::shared_ptr<const ForeignBook> ForeignBook::open(const std::string& file, std::string_view head) {
  if (!is_sqlite_file(head) && !is_eleeye_book(head) && !is_text_book(head)) return nullptr;
  // A GUI sets one option after another, and each opens the book again.
  static std::mutex mutex;
  static std::map<std::string, std::weak_ptr<const ForeignBook>> in_use;
  std::error_code ignored;
  const auto path = std::filesystem::canonical(to_path(file), ignored);
  std::string identity = path_text(path);
  // An edit to a database may be in its write-ahead log alone.
  for (const auto& part : {path, std::filesystem::path(path) += "-wal"}) {
    const auto changed = std::filesystem::last_write_time(part, ignored).time_since_epoch().count();
    identity += formatted(" {} {}", std::filesystem::file_size(part, ignored), static_cast<std::int64_t>(changed));
  }

  const std::lock_guard lock(mutex);
  std::erase_if(in_use, [](const auto& entry) { return entry.second.expired(); });
  auto book = in_use[identity].lock();
  if (!book) in_use[identity] = book = load_book(file, head);
  return book;
}

std::span<const BookRow> ForeignBook::find(std::uint64_t key) const {
  const std::uint32_t first = starts_[key >> shift_];
  const auto bucket = rows().subspan(first, starts_[(key >> shift_) + 1] - first);
  return {std::ranges::lower_bound(bucket, key, {}, &BookRow::key),
          std::ranges::upper_bound(bucket, key, {}, &BookRow::key)};
}

std::span<const BookRow> ForeignBook::rows_of(std::uint64_t key) const {
  const auto found = find(key);
  // In an integer column, SQLite turns a double that is a whole number into that number.
  const auto value = std::bit_cast<double>(key);
  const bool is_whole = format_ == BookFormat::obk && value <= -1 && value > -0x1p63 && value == std::trunc(value);
  return found.empty() && is_whole ? find(static_cast<std::int64_t>(value)) : found;
}

std::span<const BookRow> ForeignBook::rows_for(const Position& position, bool mirror) const {
  const auto found = rows_of(keys().key(position, mirror));
  // Keys of 32 bits collide, which an illegal move gives away.
  const auto is_alien = [&](const BookRow& row) { return !is_legal(position, mirror ? mirrored(row.move) : row.move); };
  return format_ == BookFormat::eleeye && std::ranges::any_of(found, is_alien) ? found.first(0) : found;
}

Counts ForeignBook::counts_of(const BookRow& row) const {
  return format_ == BookFormat::eleeye ? row.counts : playable(row.counts);
}

std::vector<VaultMove> ForeignBook::probe(const Position& position) const {
  const bool is_flipped = format_ == BookFormat::xqb && position.side_to_move() == Side::black;
  const Position stored = is_flipped ? flipped(position) : position;
  const bool is_symmetric = keys().key(stored) == keys().key(stored, true);
  std::vector<VaultMove> moves;
  bool has_scores = false;
  for (const bool mirror : {false, true}) {
    for (const BookRow& row : rows_for(stored, mirror)) {
      const Move turned = mirror ? mirrored(row.move) : row.move;
      const Move move = is_flipped ? flipped(turned) : turned;
      if (!is_legal(position, move) || counts_of(row).frequency() == 0) continue;
      has_scores |= row.counts.weight > 0;
      auto known = std::ranges::find(moves, move, &VaultMove::move);
      if (known == moves.end()) {
        known = moves.insert(known, {move, row.counts, is_symmetric && mirrored(move) != move});
      } else if (ranks_higher(row.counts, known->counts)) {
        known->counts = row.counts;
      }
      if (row.memo == 0 || !known->note.empty()) continue;
      Memo memo = Memo::read(memos_[row.memo - 1]);
      known->note = std::move(memo.note);
      known->finding = memo.finding;
    }
  }
  std::ranges::stable_sort(moves, ranks_higher, &VaultMove::counts);
  for (VaultMove& known : moves) {
    known.is_scored = has_scores;
    known.is_twin =
        known.has_twin && std::ranges::count(moves.data(), &known, mirrored(known.move), &VaultMove::move) > 0;
    if (!has_scores) known.counts = playable(known.counts);
  }
  return moves;
}

}  // namespace yueqi::vault

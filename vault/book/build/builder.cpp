#include "vault/book/build/builder.h"

#include <algorithm>
#include <limits>

#include "engine/base/bytes.h"
#include "engine/base/text.h"

namespace yueqi::vault {
namespace {

std::uint64_t fingerprint(const Position& start, std::span<const Move> moves) {
  std::string bytes = to_fen(start);
  for (const Move move : moves) append_number(bytes, move.code());
  return checksum(bytes);
}

Counts one_game(Result result, Side mover) {
  const Result win = mover == Side::red ? Result::red_wins : Result::black_wins;
  const Result loss = mover == Side::red ? Result::black_wins : Result::red_wins;
  return {1, result == win, result == Result::draw, result == loss};
}

void absorb(Entry& entry, const Entry& other) {
  Counts& counts = entry.counts;
  entry.only_black = entry.only_black && other.only_black;
  counts.weight = std::max(counts.weight, other.counts.weight);
  if (other.counts.games > std::numeric_limits<std::uint32_t>::max() - counts.games) return;  // the counter is full
  counts.games += other.counts.games;
  counts.wins += other.counts.wins;
  counts.draws += other.counts.draws;
  counts.losses += other.counts.losses;
}

}  // namespace

bool Builder::add_game(const Record& record) {
  const std::vector<Move> moves = record.main_line();
  if (moves.empty()) return true;
  Position position = record.start().position;
  if (!games_.insert(fingerprint(position, moves)).second) return false;

  std::vector<Entry> entries;
  for (const Move move : std::span(moves).first(std::min<std::size_t>(moves.size(), contents_.plies))) {
    entries.push_back(make_entry(position, move, one_game(record.result, position.side_to_move())));
    position.make(move);
  }
  // A game that repeats a position is still one game.
  std::ranges::stable_sort(entries, comes_before);
  for (std::size_t at = 0; at < entries.size(); ++at) {
    if (at == 0 || comes_before(entries[at - 1], entries[at])) add_entry(entries[at]);
  }
  return true;
}

void Builder::add_entry(const Entry& entry) {
  contents_.entries.push_back(entry);
  if (contents_.entries.size() >= 2 * merged_ + 100'000) merge_entries();
}

void Builder::add_credit(std::string_view credit) {
  for (std::string_view line : split(credit, '\n')) {
    line = trim(line);
    const auto known = split(contents_.credit, '\n');
    if (line.empty() || std::ranges::find(known, line) != known.end()) continue;
    std::string printable(line);
    std::ranges::replace_if(
        printable, [](unsigned char letter) { return letter < ' '; }, ' ');
    contents_.add_credit_line(printable);
  }
}

std::uint64_t Builder::add_contents(const Contents& other) {
  add_credit(other.credit);
  std::uint64_t known = 0;
  for (const std::uint64_t game : other.games) known += !games_.insert(game).second;
  const bool is_repeat = known > 0 && known == other.games.size();
  for (Entry entry : other.entries) {
    if (is_repeat) entry.counts = {.weight = entry.counts.weight};
    if (entry.counts.frequency() > 0) add_entry(entry);
  }
  return known;
}

void Builder::merge_entries() {
  std::vector<Entry>& entries = contents_.entries;
  const auto fresh = entries.begin() + static_cast<std::ptrdiff_t>(merged_);
  const auto in_order = [](const Entry& a, const Entry& b) { return comes_before(a, b); };
  std::sort(fresh, entries.end(), in_order);
  std::inplace_merge(entries.begin(), fresh, entries.end(), in_order);
  merged_ = 0;
  for (const Entry& entry : entries) {
    if (merged_ > 0 && !comes_before(entries[merged_ - 1], entry)) {
      absorb(entries[merged_ - 1], entry);
    } else {
      entries[merged_++] = entry;
    }
  }
  entries.resize(merged_);
}

Contents Builder::finish(std::uint32_t min_games) && {
  merge_entries();
  std::erase_if(contents_.entries,
                [&](const Entry& entry) { return entry.counts.games < min_games && entry.counts.weight == 0; });
  contents_.games.assign(games_.begin(), games_.end());
  std::ranges::sort(contents_.games);
  return std::move(contents_);
}

}  // namespace yueqi::vault

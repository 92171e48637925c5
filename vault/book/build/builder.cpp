#include "vault/book/build/builder.h"

#include <algorithm>
#include <limits>
#include <tuple>

#include "engine/base/bytes.h"
#include "engine/base/error.h"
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

// Of a move and its twin the repertoire's is given, or else the more played. One that only a search found has no say.
void settle_twin(Entry& entry, const Entry& other) {
  const auto rank = [](const Entry& one) { return one.marks.bits != 0 ? 2 : one.counts.frequency() > 0 ? 1 : 0; };
  const auto as_twin = [](const Entry& one) {
    return one.as_twin ? one.counts.games - one.twin_games : one.twin_games;
  };
  const std::uint32_t games = entry.counts.games + other.counts.games;
  const std::uint32_t twin_games = as_twin(entry) + as_twin(other);
  if (rank(entry) != rank(other)) {
    entry.as_twin = rank(entry) > rank(other) ? entry.as_twin : other.as_twin;
  } else {
    entry.as_twin = rank(entry) == 1 && games > 0 ? twin_games > games - twin_games : entry.as_twin && other.as_twin;
  }
  entry.twin_games = entry.as_twin ? games - twin_games : twin_games;
}

// The evals are the caller's to back up again.
void keep_deeper(Finding& finding, const Finding& other) {
  const auto depth = [](const Finding& one) {
    return std::tuple(one.has_score(), one.nodes, one.scope, one.score, one.total, one.eval);
  };
  if (depth(other) > depth(finding)) finding = other;
}

// Numbers the engines that still have a score in order of name.
void sort_engines(Contents& contents) {
  if (contents.engines.empty()) return;
  std::array<std::uint8_t, 256> numbers{};
  for (const Entry& entry : contents.entries) numbers[entry.finding.engine] = 1;
  std::vector<std::string> names;
  for (std::size_t at = 0; at < contents.engines.size(); ++at) {
    if (numbers[at + 1] != 0) names.push_back(contents.engines[at]);
  }
  std::ranges::sort(names);
  numbers[0] = 0;
  for (std::size_t at = 0; at < contents.engines.size(); ++at)
    numbers[at + 1] = static_cast<std::uint8_t>(std::ranges::find(names, contents.engines[at]) - names.begin() + 1);
  for (Entry& entry : contents.entries) entry.finding.engine = numbers[entry.finding.engine];
  contents.engines = std::move(names);
}

}  // namespace

void absorb(Entry& entry, const Entry& other) {
  Counts& counts = entry.counts;
  const bool has_room = other.counts.games <= std::numeric_limits<std::uint32_t>::max() - counts.games;
  if (has_room) settle_twin(entry, other);
  entry.only_black = entry.only_black && other.only_black;
  entry.only_mirrored = entry.only_mirrored && other.only_mirrored;
  entry.marks.bits |= other.marks.bits;
  keep_deeper(entry.finding, other.finding);
  counts.weight = std::max(counts.weight, other.counts.weight);
  if (!has_room) return;
  counts.games += other.counts.games;
  counts.wins += other.counts.wins;
  counts.draws += other.counts.draws;
  counts.losses += other.counts.losses;
}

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

void Builder::add_entry(const Entry& entry, std::string_view note) {
  if (!note.empty()) contents_.add_note(entry, note);
  contents_.entries.push_back(entry);
  if (contents_.entries.size() >= 2 * merged_ + 100'000) merge_entries();
}

void Builder::add_credit(std::string_view credit) {
  for (const std::string_view written : split(credit, '\n')) {
    const std::string line = clean_line(written);
    const auto known = split(contents_.credit, '\n');
    if (!line.empty() && std::ranges::find(known, line) == known.end()) contents_.add_credit_line(line);
  }
}

std::uint64_t Builder::add_contents(const Contents& other) {
  if (!other.engines.empty() && !contents_.engines.empty() && other.rule != contents_.rule)
    fail("its scores were found with --repetition-rule {}", names_of(other.rule).flag);
  if (contents_.engines.empty()) contents_.rule = other.rule;
  add_credit(other.credit);
  std::uint64_t known = 0;
  for (const std::uint64_t game : other.games) known += !games_.insert(game).second;
  const bool is_repeat = known > 0 && known == other.games.size();
  add_repertoire_sides(other.repertoire);
  std::array<std::uint8_t, 256> engines{};
  for (std::size_t at = 0; at < other.engines.size(); ++at)
    engines[at + 1] = contents_.engine_number(other.engines[at]);
  for (Entry entry : other.entries) {
    if (is_repeat) {
      entry.counts = {.weight = entry.counts.weight};
      entry.twin_games = 0;
    }
    entry.finding.engine = engines[entry.finding.engine];
    add_entry(entry);
  }
  for (const auto& [place, note] : other.notes) contents_.add_note({place.first, Move::from_code(place.second)}, note);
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
  std::erase_if(contents_.entries, [&](const Entry& entry) {
    return entry.counts.games < min_games && entry.counts.weight == 0 && entry.marks.bits == 0 &&
           !entry.finding.has_eval() && contents_.note_of(entry).empty();
  });
  sort_engines(contents_);
  contents_.games.assign(games_.begin(), games_.end());
  std::ranges::sort(contents_.games);
  return std::move(contents_);
}

}  // namespace yueqi::vault

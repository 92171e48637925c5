#include "vault/book/contents.h"

#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/xiangqi/board/attacks.h"
#include "engine/xiangqi/board/setup.h"

namespace yueqi::vault {

Entry make_entry(const Position& position, Move move, const Counts& counts) {
  const Orientation orientation(position);
  const Move stored = orientation.to_stored(move);
  return {.key = orientation.key(),
          .move = stored,
          .only_black = position.side_to_move() == Side::black,
          .only_mirrored = orientation.is_mirrored(),
          .as_twin = orientation.from_stored(stored) != move,
          .counts = counts};
}

std::pair<Position, Move> as_played(const Entry& entry) {
  Position position = position_of(entry.key);
  if (!on_board(entry.move.from()) || !on_board(entry.move.to()) || !is_legal(position, entry.move))
    fail("a move is illegal");
  const bool mirror = entry.only_mirrored || entry.as_twin;
  if (mirror) position = mirrored(position);
  const Move move = mirror ? mirrored(entry.move) : entry.move;
  return entry.only_black ? std::pair(flipped(position), flipped(move)) : std::pair(position, move);
}

std::span<const Entry> Contents::entries_of(const Key& key) const {
  const auto first = std::ranges::lower_bound(entries, key, {}, &Entry::key);
  return {first, std::find_if(first, entries.end(), [&](const Entry& entry) { return entry.key != key; })};
}

std::string_view Contents::note_of(const Entry& entry) const {
  const auto found = notes.find({entry.key, entry.move.code()});
  return found == notes.end() ? std::string_view() : found->second;
}

std::string_view Contents::engine_of(const Finding& finding) const {
  return finding.engine == 0 || finding.engine > engines.size() ? std::string_view() : engines[finding.engine - 1];
}

void Contents::add_note(const Entry& entry, std::string_view text) {
  std::string added;
  for (const std::string_view line : split(text, '\n')) {
    if (const std::string clean = clean_line(line); !clean.empty()) added += '\n' + clean;
  }
  const std::string_view old = note_of(entry);
  if (added.empty() || formatted("\n{}\n", old).find(added + '\n') != std::string::npos) return;
  std::string note = old.empty() ? added.substr(1) : std::string(old) + added;
  if (note.size() > max_note_bytes) fail("a note is longer than the limit of {} bytes", max_note_bytes);
  notes[{entry.key, entry.move.code()}] = std::move(note);
}

std::uint8_t Contents::engine_number(std::string_view name) {
  const std::string clean = clean_line(name.substr(0, max_engine_name_bytes));
  if (clean.empty()) return 0;
  const std::size_t place = std::ranges::find(engines, clean) - engines.begin();
  if (place == max_engines) fail("the scores come from more than the limit of {} engines", max_engines);
  if (place == engines.size()) engines.push_back(clean);
  return static_cast<std::uint8_t>(place + 1);
}

void Contents::add_credit_line(std::string_view line) {
  const std::string_view gap = credit.empty() ? "" : "\n";
  if (credit.size() + gap.size() + line.size() > max_credit_bytes) {
    fail("the credit is longer than the limit of {} bytes", max_credit_bytes);
  }
  credit.append(gap).append(line);
}

std::uint64_t Contents::positions() const {
  std::uint64_t count = 0;
  for (std::size_t at = 0; at < entries.size(); ++at) count += at == 0 || entries[at].key != entries[at - 1].key;
  return count;
}

std::string counts_text(const Counts& counts) {
  return formatted("games {} wins {} draws {} losses {}{}", counts.games, counts.wins, counts.draws, counts.losses,
                   counts.weight == 0 ? "" : formatted(" weight {}", counts.weight));
}

std::string eval_text(const Finding& finding) {
  return finding.has_eval() ? formatted(" eval {} nodes {}", finding.eval, finding.total) : "";
}

std::string clean_line(std::string_view line) {
  std::string clean(line);
  std::ranges::replace_if(
      clean, [](unsigned char letter) { return letter < ' '; }, ' ');
  return std::string(trim(clean));
}

}  // namespace yueqi::vault

#include "vault/book/contents.h"

#include "engine/base/error.h"
#include "engine/xiangqi/board/attacks.h"
#include "engine/xiangqi/board/setup.h"

namespace yueqi::vault {

Entry make_entry(const Position& position, Move move, const Counts& counts) {
  const Orientation orientation(position);
  return {orientation.key(), orientation.to_stored(move), position.side_to_move() == Side::black, counts};
}

std::pair<Position, Move> as_played(const Entry& entry) {
  const Position position = position_of(entry.key);
  if (!is_legal(position, entry.move)) fail("a move is illegal");
  return entry.only_black ? std::pair(flipped(position), flipped(entry.move)) : std::pair(position, entry.move);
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

}  // namespace yueqi::vault

// Rows of a 32-bit position key, a move and a weight, sorted by key. A key cannot be turned back into a position, so
// the positions are found by playing forward from the start.
#include <algorithm>
#include <deque>
#include <numeric>
#include <unordered_map>
#include <unordered_set>

#include "engine/base/bytes.h"
#include "engine/xiangqi/board/move_generation.h"
#include "vault/book/build/imports.h"
#include "vault/records/encoding.h"
#include "vault/records/record.h"

namespace yueqi::vault {
namespace {

constexpr std::size_t row_bytes = 8;

struct Row {
  std::uint32_t key;
  Move move;
  std::uint16_t weight;
};

// One for Black to move, then 256 for each type of piece.
using KeyTable = std::array<std::uint32_t, 1 + 256 * xiangqi::type_count>;

// The last four of every twelve bytes that RC4 gives with a key of zeros.
KeyTable make_key_table() {
  std::array<std::uint8_t, 256> state{};
  std::iota(state.begin(), state.end(), 0);
  std::uint8_t j = 0;
  for (std::uint8_t& cell : state) std::swap(cell, state[j += cell]);
  std::uint8_t i = j = 0;
  KeyTable table{};
  for (std::uint32_t& key : table) {
    for (int byte = 0; byte < 12; ++byte) {
      j += state[++i];
      std::swap(state[i], state[j]);
      key = key >> 8 | std::uint32_t{state[(state[i] + state[j]) & 255]} << 24;
    }
  }
  return table;
}

// Stops at the first row that is out of order or has no move on the board.
std::vector<Row> read_rows(std::string_view bytes) {
  std::vector<Row> rows;
  for (ByteReader reader(bytes); reader.remaining() >= row_bytes;) {
    const Row row{reader.number<std::uint32_t>(),
                  {Square{reader.number<std::uint8_t>()}, Square{reader.number<std::uint8_t>()}},
                  reader.number<std::uint16_t>()};
    if (!on_board(row.move.from()) || !on_board(row.move.to()) || (!rows.empty() && row.key < rows.back().key)) break;
    rows.push_back(row);
  }
  return rows;
}

class Walk {
 public:
  explicit Walk(std::span<const Row> rows) {
    for (const Row& row : rows) unreached_[row.key].push_back(row);
  }

  Import run() {
    const std::size_t keys = unreached_.size();
    try_position(standard_start().position);
    enqueue(standard_start().position);
    // A book often lists one side's moves only, so every move is tried, from the book's positions and their successors.
    for (; !queue_.empty(); queue_.pop_front()) {
      for (const Move move : legal_moves(queue_.front())) try_position(after(queue_.front(), move));
    }
    if (!unreached_.empty()) {
      import_.warnings.push_back(formatted(
          "{} of the book's {} positions are left out: no line from the start leads there", unreached_.size(), keys));
    }
    return std::move(import_);
  }

 private:
  static Position after(Position position, Move move) {
    position.make(move);
    return position;
  }

  void try_position(const Position& position) {
    take_rows(position);
    take_rows(mirrored(position));
  }

  void take_rows(const Position& position) {
    const auto found = unreached_.find(eleeye_key(position));
    // An illegal move shows that the key belongs to another position.
    if (found == unreached_.end() ||
        !std::ranges::all_of(found->second, [&](const Row& row) { return is_legal(position, row.move); })) {
      return;
    }
    enqueue(position);
    for (const Row& row : found->second) {
      if (row.weight > 0) import_.contents.entries.push_back(make_entry(position, row.move, {.weight = row.weight}));
      enqueue(after(position, row.move));
    }
    unreached_.erase(found);
  }

  void enqueue(const Position& position) {
    if (queued_.insert(position.key()).second) queue_.push_back(position);
  }

  std::unordered_map<std::uint32_t, std::vector<Row>> unreached_;
  std::unordered_set<std::uint64_t> queued_;
  std::deque<Position> queue_;
  Import import_;
};

}  // namespace

std::uint32_t eleeye_key(const Position& position) {
  static const KeyTable table = make_key_table();
  std::uint32_t key = position.side_to_move() == Side::black ? table[0] : 0;
  for (xiangqi::PieceSet left = position.pieces(); left != 0;) {
    const xiangqi::Piece piece = xiangqi::pop_piece(left);
    key ^= table[1 + 256 * type_of(piece) + index(position.square_of(piece))];
  }
  return key;
}

bool is_eleeye_book(std::string_view bytes) {
  constexpr std::size_t enough_rows = 16;
  const std::size_t rows = read_rows(bytes.substr(0, enough_rows * row_bytes)).size();
  // Lines of eight bytes can pass for rows, but text has no zero bytes, and the high bytes of most weights are zero.
  return rows > 0 && rows == std::min(enough_rows, bytes.size() / row_bytes) && !is_text(bytes);
}

Import read_eleeye_book(std::string_view bytes) {
  if (bytes.size() % row_bytes != 0) fail("truncated: the ElephantEye book ends inside a row");
  const std::vector<Row> rows = read_rows(bytes);
  if (rows.size() * row_bytes != bytes.size())
    fail("the ElephantEye book is damaged at byte {}", rows.size() * row_bytes);
  return Walk(rows).run();
}

}  // namespace yueqi::vault

#include "vault/database/position_index.h"

#include <algorithm>

#include "engine/base/bytes.h"
#include "vault/database/schema.h"

namespace yueqi::vault {
namespace {

constexpr std::size_t most_pending = 1 << 22;

class BucketReader {
 public:
  explicit BucketReader(const Database& database)
      : row_(database,
             formatted("SELECT entries{} FROM positions WHERE bucket = ?", is_current(database) ? ", checksum" : "")) {}

  std::vector<std::uint32_t> read(std::int64_t bucket) {
    if (!restart(row_, bucket).executeStep()) return {};
    const std::string bytes = row_.getColumn(0).getString();
    if (row_.getColumnCount() > 1 && row_.getColumn(1).getInt64() != hash_column(bytes)) {
      fail("the index of positions is damaged: a row fails its checksum");
    }
    row_.reset();
    std::vector<std::uint32_t> entries(bytes.size() / sizeof(std::uint32_t));
    ByteReader(bytes).numbers<std::uint32_t>(entries);
    return entries;
  }

 private:
  SQLite::Statement row_;
};

// SplitMix64's output for the seed 0, at that step.
constexpr std::uint64_t scrambled(std::uint64_t step) {
  std::uint64_t bits = step * 0x9E3779B97F4A7C15;
  bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
  return bits ^ bits >> 31;
}

constexpr std::uint64_t black_to_move = scrambled(1 + xiangqi::type_count * xiangqi::point_count);

std::uint32_t bucket_of(std::uint64_t hash) { return hash >> (64 - PositionIndex::bucket_bits); }

// The hash's next 18 bits, above room for a game's place in its block.
std::uint32_t mark_of(std::uint64_t hash) {
  return static_cast<std::uint32_t>(hash >> (32 - PositionIndex::bucket_bits)) & ~0U << PositionIndex::game_bits;
}

}  // namespace

PositionHash::PositionHash(const Position& position) {
  if (position.side_to_move() == Side::black) plain_ = in_mirror_ = black_to_move;
  for (xiangqi::PieceSet left = position.pieces(); left != 0;) {
    const xiangqi::Piece piece = xiangqi::pop_piece(left);
    toggle(piece, position.square_of(piece));
  }
}

void PositionHash::update(const Position& position, Move move) {
  toggle(position.at(move.from()), move.from());
  toggle(position.at(move.from()), move.to());
  if (!position.is_empty(move.to())) toggle(position.at(move.to()), move.to());
  plain_ ^= black_to_move;
  in_mirror_ ^= black_to_move;
}

void PositionHash::toggle(xiangqi::Piece piece, Square square) {
  const int first = 1 + type_of(piece) * xiangqi::point_count;
  plain_ ^= scrambled(first + point_of(square));
  in_mirror_ ^= scrambled(first + point_of(mirrored(square)));
}

void PositionIndex::add(std::int64_t id, Position position, std::span<const Move> moves) {
  if (id / block_games != block_ || pending_.size() > most_pending) flush();
  block_ = id / block_games;
  PositionHash hash(position);
  const auto enter = [&] {
    pending_.push_back(
        {bucket_of(hash.either()), mark_of(hash.either()) + static_cast<std::uint32_t>(id % block_games)});
  };
  enter();
  for (const Move move : moves) {
    hash.update(position, move);
    position.make(move);
    enter();
  }
}

void PositionIndex::flush() {
  std::vector<std::vector<std::uint32_t>> buckets(1 << bucket_bits);
  for (const auto [bucket, entry] : pending_) buckets[bucket].push_back(entry);
  pending_.clear();
  BucketReader old(database_);
  std::optional<SQLite::Statement> write;
  if (use_ == Use::write) write.emplace(database_, "REPLACE INTO positions VALUES (?, ?, :entries)");
  for (std::int64_t bucket = 0; bucket < std::ssize(buckets); ++bucket) {
    if (buckets[bucket].empty()) continue;
    const std::int64_t row = block_ << bucket_bits | bucket;
    std::vector<std::uint32_t> entries = old.read(row);
    if (write) {
      entries.insert(entries.end(), buckets[bucket].begin(), buckets[bucket].end());
      std::string bytes;
      append_numbers<std::uint32_t>(bytes, entries);
      bind_blob(restart(*write, row, hash_column(bytes)), ":entries", bytes);
      write->exec();
      continue;
    }
    std::ranges::sort(entries);
    for (const std::uint32_t entry : buckets[bucket]) {
      if (std::ranges::binary_search(entries, entry)) continue;
      fail("the index of positions is damaged: it lacks game {}", block_ * block_games + entry % block_games);
    }
  }
}

std::vector<std::int64_t> PositionIndex::candidates(const Position& position, std::int64_t last_id) const {
  const std::uint64_t hash = PositionHash(position).either();
  std::vector<std::int64_t> ids;
  BucketReader rows(database_);
  for (std::int64_t block = 0; block <= last_id / block_games; ++block) {
    for (const std::uint32_t entry : rows.read(block << bucket_bits | bucket_of(hash))) {
      const std::uint32_t place = entry ^ mark_of(hash);
      const std::int64_t id = block * block_games + place;
      if (place < block_games && id <= last_id && (ids.empty() || ids.back() < id)) ids.push_back(id);
    }
  }
  return ids;
}

}  // namespace yueqi::vault

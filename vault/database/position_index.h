// Which games pass through a position. A row for each position of each game would make an import many times slower, so
// a row holds a bucket: four bytes for each position that falls into it, among the games of one block.
#pragma once

#include <cstdint>
#include <vector>

#include "vault/book/database.h"
#include "vault/records/record.h"

namespace yueqi::vault {

// A hash of a position and of its mirror image. It is stored, so it owes nothing to the engine's own keys.
class PositionHash {
 public:
  explicit PositionHash(const Position& position);
  // Call it before the move is made.
  void update(const Position& position, Move move);

  std::uint64_t plain() const { return plain_; }
  std::uint64_t in_mirror() const { return in_mirror_; }
  // The same for a position and its mirror image.
  std::uint64_t either() const { return plain_ + in_mirror_; }

 private:
  void toggle(xiangqi::Piece piece, Square square);

  std::uint64_t plain_ = 0;
  std::uint64_t in_mirror_ = 0;
};

class PositionIndex {
 public:
  static constexpr int game_bits = 14;
  static constexpr int bucket_bits = 10;
  static constexpr std::int64_t block_games = 1 << game_bits;

  // One that checks writes nothing, and throws Error for a position that is added and that the file lacks.
  enum class Use : std::uint8_t { write, check };

  explicit PositionIndex(const Database& database, Use use = Use::write) : database_(database), use_(use) {}

  // The games must come in order of id, and are written at the latest by flush().
  void add(std::int64_t id, Position position, std::span<const Move> moves);
  void flush();

  // In order, every game up to `last_id` that has the position or its mirror image, and now and then one that has not.
  std::vector<std::int64_t> candidates(const Position& position, std::int64_t last_id) const;

 private:
  struct Pending {
    std::uint32_t bucket;
    std::uint32_t entry;
  };

  const Database& database_;
  Use use_;
  std::int64_t block_ = 0;
  std::vector<Pending> pending_;
};

}  // namespace yueqi::vault

// One key for a position and its three twins: mirrored, with the colours exchanged, and both.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <cstring>

#include "engine/xiangqi/board/position.h"

namespace yueqi::vault {

using xiangqi::Kind;
using xiangqi::Move;
using xiangqi::Position;
using xiangqi::Side;
using xiangqi::Square;

// The whole board with Red to move, so that no two positions collide: a bit for each point, then four bits for each
// piece.
struct Key {
  std::array<std::uint8_t, 28> bytes{};

  std::strong_ordering operator<=>(const Key& other) const {
    return std::memcmp(bytes.data(), other.bytes.data(), bytes.size()) <=> 0;
  }
  bool operator==(const Key&) const = default;
};

// How a position relates to the form in which it is stored.
class Orientation {
 public:
  explicit Orientation(const Position& position);

  const Key& key() const { return key_; }
  // Whether the position is its own mirror image. A move and its twin are then stored as one.
  bool is_symmetric() const { return is_symmetric_; }
  bool is_mirrored() const { return is_mirrored_; }

  Move to_stored(Move move) const;
  Move from_stored(Move move) const;

 private:
  Key key_;
  bool is_flipped_;
  bool is_mirrored_;
  bool is_symmetric_;
};

// The stored form. Throws Error if the key is no possible position.
Position position_of(const Key& key);

}  // namespace yueqi::vault

#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "engine/xiangqi/board/types.h"

namespace yueqi::xiangqi::tablebase {

inline constexpr std::array attacker_kinds{Kind::rook, Kind::knight, Kind::cannon, Kind::pawn};
inline constexpr std::array capturable_kinds{Kind::rook, Kind::knight,  Kind::cannon,
                                             Kind::pawn, Kind::advisor, Kind::bishop};
constexpr bool is_attacker(Kind kind) { return kind >= Kind::knight; }

// How many pieces of each kind the sides have, beside their kings.
class Material {
 public:
  Material() = default;
  explicit Material(PieceSet pieces);
  // Such as "KR-KAABB", in either case and any order after the kings, with H and E for N and B. Throws Error.
  static Material parse(std::string_view text);
  static std::optional<Material> from_code(std::uint32_t code);

  // 16 bits a side, Red's lowest: two for each of advisors, bishops, knights, rooks and cannons, and three for pawns.
  std::uint32_t code() const { return code_; }
  std::string name() const;

  int count(Side side, Kind kind) const { return code_ >> shift(side, kind) & (kind == Kind::pawn ? 7 : 3); }
  int attackers(Side side) const;
  int attackers() const { return attackers(Side::red) + attackers(Side::black); }
  bool both_armed() const { return attackers(Side::red) > 0 && attackers(Side::black) > 0; }

  Material without(Side side, Kind kind) const { return with_code(code_ - (1U << shift(side, kind))); }
  Material swapped() const { return with_code(code_ << 16 | code_ >> 16); }
  // A table serves both colourings of its material, and is made for the one in which Red is the stronger.
  bool is_canonical() const { return strength(Side::red) >= strength(Side::black); }
  Material canonical() const { return is_canonical() ? *this : swapped(); }

  auto operator<=>(const Material&) const = default;  // NOLINT(modernize-use-nullptr)

 private:
  static int shift(Side side, Kind kind) { return 16 * index(side) + 2 * (index(kind) - 1); }
  static Material with_code(std::uint32_t code) {
    Material material;
    material.code_ = code;
    return material;
  }
  int strength(Side side) const;

  std::uint32_t code_ = 0;
};

}  // namespace yueqi::xiangqi::tablebase

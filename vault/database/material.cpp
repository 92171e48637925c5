#include "vault/database/material.h"

#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "vault/notation/glyphs.h"

namespace yueqi::vault {

Material::Material(std::string_view text) {
  constexpr std::array<std::u32string_view, xiangqi::kind_count> names{U"k帅帥将將", U"a仕士",   U"be相象", U"nh马馬傌",
                                                                       U"r车車俥",   U"c炮砲包", U"p兵卒"};
  std::size_t army = 0;
  std::array<bool, 2> is_named{};
  bool is_readable = true;
  for (Glyphs glyphs(trim(text)); !glyphs.done() && is_readable;) {
    char32_t glyph = glyphs.take();
    if (is_letter(glyph)) glyph |= 0x20;
    const auto kind = std::ranges::find_if(names, [&](auto name) { return is_one_of(glyph, name); }) - names.begin();
    if (kind < xiangqi::kind_count) {
      is_named[army] = true;
      if (++armies_[army][kind] <= xiangqi::pieces_of_kind[kind]) continue;
      fail("the material {} has more of a piece than a side can have", quote(text));
    }
    is_readable = glyph == ' ' || (is_one_of(glyph, U"-v对對") && ++army < 2);
  }
  if (!is_readable || !is_named[0] || !is_named[1]) {
    fail("{} is no material such as KRP-KR; the pieces are K, A, B, N, R, C and P", quote(text));
  }
}

bool Material::fits(const Army& army, const Position& position, Side side) {
  const auto has = [&](Kind kind) { return xiangqi::count_of(position.pieces(side, kind)) == army[index(kind)]; };
  const bool names_guards = army[index(Kind::advisor)] + army[index(Kind::bishop)] > 0;
  return has(Kind::pawn) && has(Kind::rook) && has(Kind::knight) && has(Kind::cannon) &&
         (!names_guards || (has(Kind::advisor) && has(Kind::bishop)));
}

[[gnu::flatten]] std::optional<int> Material::first_ply(Position position, std::span<const Move> moves) const {
  const auto stands = [&] {
    return std::ranges::any_of(xiangqi::both_sides, [&](Side side) {
      return fits(armies_[0], position, side) && fits(armies_[1], position, ~side);
    });
  };
  if (stands()) return 0;
  for (int ply = 0; ply < std::ssize(moves); ++ply) {
    if (position.make(moves[ply]) != xiangqi::Piece::none && stands()) return ply + 1;
  }
  return std::nullopt;
}

}  // namespace yueqi::vault

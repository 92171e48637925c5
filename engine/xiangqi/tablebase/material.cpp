#include "engine/xiangqi/tablebase/material.h"

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/xiangqi/board/fen.h"
#include "engine/xiangqi/board/move_text.h"

namespace yueqi::xiangqi::tablebase {

Material::Material(PieceSet pieces) {
  // Pieces of a kind are neighbours in the set, so adding neighbouring bits counts them.
  const auto bits = static_cast<std::uint32_t>(pieces >> 17);
  code_ = (bits & 0x01550155) + (bits >> 1 & 0x01550155);
  for (int pawn = 0; pawn < pieces_of_kind[index(Kind::pawn)]; ++pawn) code_ += bits >> pawn & 0x04000400;
}

Material Material::parse(std::string_view text) {
  const std::string lowered = lower_case(trim(text));
  const auto halves = split(lowered, '-');
  if (halves.size() != 2 || !halves[0].starts_with('k') || !halves[1].starts_with('k')) {
    fail("{} is no material: write each side's pieces after its king, as in KR-KAABB", quote(text));
  }
  Material material;
  for (const Side side : both_sides) {
    for (const char letter : halves[index(side)].substr(1)) {
      const auto piece = parse_piece_letter(letter);
      if (!piece) fail("the material {} has a letter that is none of K, R, N, C, P, A and B", quote(text));
      const int most = pieces_of_kind[index(piece->kind)];
      if (piece->kind == Kind::king || material.count(side, piece->kind) == most) {
        throw Error(plural(most, "the material {1} gives a side more than {0} {2}",
                           "the material {1} gives a side more than {0} {2}s", quote(text),
                           piece_name(Side::red, piece->kind)));
      }
      material.code_ += 1U << shift(side, piece->kind);
    }
  }
  return material;
}

std::optional<Material> Material::from_code(std::uint32_t code) {
  const Material material = with_code(code);
  if ((code & 0xE000E000) != 0) return std::nullopt;
  for (const Side side : both_sides) {
    for (const Kind kind : capturable_kinds) {
      if (material.count(side, kind) > pieces_of_kind[index(kind)]) return std::nullopt;
    }
  }
  return material;
}

std::string Material::name() const {
  std::string text;
  for (const Side side : both_sides) {
    text += side == Side::red ? "K" : "-K";
    for (const Kind kind : capturable_kinds) text.append(count(side, kind), letter_of({Side::red, kind}));
  }
  return text;
}

int Material::attackers(Side side) const {
  int sum = 0;
  for (const Kind kind : attacker_kinds) sum += count(side, kind);
  return sum;
}

int Material::strength(Side side) const {
  int digits = attackers(side);
  for (const Kind kind : {Kind::rook, Kind::cannon, Kind::knight, Kind::pawn, Kind::advisor, Kind::bishop}) {
    digits = 8 * digits + count(side, kind);
  }
  return digits;
}

}  // namespace yueqi::xiangqi::tablebase

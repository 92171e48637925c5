// The pieces that are left, as a search names them.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>

#include "vault/notation/notation.h"

namespace yueqi::vault {

class Material {
 public:
  // Such as KRP-KR or 车兵-车, where either side may be Red. Throws Error.
  explicit Material(std::string_view text);

  // The number of moves of the line before it first stands.
  std::optional<int> first_ply(Position position, std::span<const Move> moves) const;

 private:
  using Army = std::array<int, xiangqi::kind_count>;

  // An army that names no advisor or bishop may have any.
  static bool fits(const Army& army, const Position& position, Side side);

  std::array<Army, 2> armies_{};
};

}  // namespace yueqi::vault

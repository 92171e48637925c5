// The names of the common openings, told by where the pieces stand and not by the order of the moves.
#pragma once

#include <span>
#include <string_view>

#include "engine/base/sentence.h"
#include "vault/book/symmetry.h"

namespace yueqi::vault {

struct Opening {
  // Game collections store it, so it never changes and is never given to another opening.
  int number;
  std::string_view simplified;
  std::string_view traditional;
  std::string_view english;
  // The position is this opening only while neither side has more pieces than this away from their first points.
  int most_developed;
  // What must stand where, in it or in its mirror image: "Ce2 Nb0|Na2 -cf7" asks for a red cannon on e2, a red knight
  // on b0 or a2, and no black cannon on f7.
  std::string_view pieces;

  std::string_view name(Language language) const {
    if (language == Language::english) return english;
    return language == Language::simplified_chinese ? simplified : traditional;
  }
};

// From the general to the particular: of those that fit, the last gives the name.
std::span<const Opening> openings();

// The most particular opening among the start and the positions of the first plies of a legal line. Null if none fits.
constexpr int opening_plies = 24;
const Opening* opening_of(Position start, std::span<const Move> moves = {});

}  // namespace yueqi::vault

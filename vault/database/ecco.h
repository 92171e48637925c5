// ECCO codes, A00 to E99, which number the openings as the Encyclopedia of Chinese Chess Openings does.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "vault/notation/notation.h"

namespace yueqi::vault {

struct EccoRange {
  std::string first;
  std::string last;

  bool holds(std::string_view code) const { return code >= first && code <= last; }
};

// Reads C70, C7 or C70-C79, in either case. Nothing for other text.
std::optional<EccoRange> read_ecco_range(std::string_view text);

// The code in a record's ECCO tag, or else that of the last position of its first plies that ecco.txt lists. Empty if
// there is none.
constexpr int ecco_plies = 24;
std::string ecco_of(std::string_view tag, Position start, std::span<const Move> moves);

}  // namespace yueqi::vault

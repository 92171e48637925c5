// Partnerships among players numbered 1 to 6.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace yueqi {

struct Teams {
  static constexpr int most_players = 6;

  // For each player, counted from 0, a bit for each member of its team. 0 if it plays alone.
  std::array<std::uint8_t, most_players> members{};

  bool empty() const { return *this == Teams{}; }
  bool operator==(const Teams&) const = default;
};

// Reads "1+4,2+5". Nothing, or "none", is no teams. Throws Error.
Teams parse_teams(std::string_view text);
// In ascending order; empty for no teams.
std::string teams_text(const Teams& teams);
// The players whose bits are set, as "1+4".
std::string team_text(unsigned members);

}  // namespace yueqi

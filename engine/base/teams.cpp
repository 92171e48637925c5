#include "engine/base/teams.h"

#include <bit>
#include <vector>

#include "engine/base/error.h"
#include "engine/base/text.h"

namespace yueqi {

Teams parse_teams(std::string_view text) {
  text = trim(text);
  Teams teams;
  if (text.empty() || lower_case(text) == "none") return teams;
  unsigned named = 0;
  for (const std::string_view team : split(text, ',')) {
    unsigned members = 0;
    for (const std::string_view word : split(team, '+')) {
      const std::string_view name = trim(word);
      if (name.size() != 1 || name[0] < '1' || name[0] >= '1' + Teams::most_players) {
        fail("bad teams {}: {} is not an army from 1 to 6; write them as 1+4,2+5", quote(text), quote(name));
      }
      const unsigned bit = 1U << (name[0] - '1');
      if ((named & bit) != 0) fail("bad teams {}: army {} is there twice", quote(text), name);
      named |= bit;
      members |= bit;
    }
    for (int player = 0; player < Teams::most_players; ++player) {
      if ((members >> player & 1) != 0 && !std::has_single_bit(members)) teams.members[player] = members;
    }
  }
  if (teams.empty()) fail("bad teams {}: join partners with +, as in 1+4,2+5", quote(text));
  return teams;
}

std::string teams_text(const Teams& teams) {
  std::vector<std::string> parts;
  for (int player = 0; player < Teams::most_players; ++player) {
    if (std::countr_zero(teams.members[player]) == player) parts.push_back(team_text(teams.members[player]));
  }
  return join(parts, ",");
}

std::string team_text(unsigned members) {
  std::vector<std::string> names;
  for (; members != 0; members &= members - 1) names.push_back(std::to_string(std::countr_zero(members) + 1));
  return join(names, "+");
}

}  // namespace yueqi

#include "tools/display/chances.h"

#include <algorithm>

#include "engine/base/text.h"
#include "tools/console/language.h"
#include "tools/display/wording.h"

namespace yueqi::terminal {

std::vector<Party> parties_of(const Referee& referee) {
  std::vector<Party> parties;
  for (int seat = 0; seat < referee.seat_count(); ++seat) {
    const std::string word = seat_word(referee.seat_name(seat));
    const auto team = std::ranges::find(parties, referee.team_of(seat), &Party::seat);
    if (team == parties.end()) {
      parties.push_back({seat, word});
    } else {
      team->word += '+' + word;
    }
  }
  return parties;
}

std::string chance_text(int chance) {
  return formatted("{}%", chance % 1000 == 0 ? chance / 10 : std::clamp((chance + 5) / 10, 1, 99));
}

std::string chances_text(std::span<const Party> parties, std::span<const int> chances) {
  Sentence list;
  for (const auto& [seat, word] : parties) {
    const Sentence item = word.size() == 1 ? sentence("Army {} {}", word, chance_text(chances[seat]))
                                           : sentence("Team {} {}", word, chance_text(chances[seat]));
    list = list.empty() ? item : sentence("{}, {}", list, item);
  }
  return tr("Chance to win: {}", list);
}

}  // namespace yueqi::terminal

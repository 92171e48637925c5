#include "tools/analysis/players.h"

#include <utility>

namespace yueqi::terminal {

Players::Players(Variant variant, const Settings& settings, int count) : variant_(std::move(variant)), seats_(count) {
  for (Seat& seat : seats_) seat.settings = settings;
  report_tables(fresh(0, settings.rules));
}

Player& Players::fresh(int worker, const RuleSettings& rules) {
  Seat& seat = seats_[worker];
  const bool changes_rules = std::exchange(seat.settings.rules, rules) != rules;
  if (!seat.player) {
    seat.player = make_player(variant_, seat.settings);
  } else if (changes_rules) {
    seat.player->configure(seat.settings);
  }
  seat.player->new_game();
  return *seat.player;
}

void Players::report_tables(const Player& player) {
  const std::lock_guard lock(mutex_);
  warnings_.report(player.tablebases());
}

}  // namespace yueqi::terminal

#include "tools/analysis/players.h"

#include <utility>

namespace yueqi::terminal {

Players::Players(const Variant& variant, const Settings& settings, int count, PlayerMaker maker)
    : make_player_(std::move(maker)), seats_(count) {
  for (Seat& seat : seats_) seat.settings = settings;
  report_tables(fresh(0, variant, settings.rules));
}

Player& Players::fresh(int worker, const Variant& variant, const RuleSettings& rules) {
  Seat& seat = seats_[worker];
  const bool changes_rules = std::exchange(seat.settings.rules, rules) != rules;
  if (std::exchange(seat.variant, variant) != variant) seat.player.reset();
  if (!seat.player) {
    seat.player = make_player_(variant, seat.settings);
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

#include "tools/analysis/players.h"

#include <utility>

#include "protocol/api/options.h"

namespace yueqi::terminal {
namespace {

// Emptying a large table would take longer than such a search, which cannot fill one megabyte.
bool is_brief(const Limits& limits) {
  return limits.nodes.value_or(UINT64_MAX) <= 10'000 || limits.depth.value_or(INT32_MAX) <= 5 ||
         limits.move_time.value_or(Milliseconds::max()) <= Milliseconds(5);
}

}  // namespace

Players::Players(const Variant& variant, const Settings& settings, int count, PlayerMaker maker)
    : make_player_(std::move(maker)), settings_(settings), seats_(count) {
  settings_.is_impartial = true;
  report_tables(fresh(0, variant, settings.rules));
}

Player& Players::fresh(int worker, const Variant& variant, const RuleSettings& rules, const Limits& limits,
                       std::optional<int> elo) {
  Seat& seat = seats_[worker];
  Settings settings = settings_;
  settings.rules = rules;
  if (std::exchange(seat.variant, variant) != variant) seat.player.reset();
  // Another engine keeps the table that it is started with.
  if (!seat.player) seat.player = make_player_(variant, seat.settings = settings);
  if (variant.is_xiangqi() && is_brief(limits)) settings.hash_megabytes = 1;
  settings.elo = elo;
  if (elo) settings.skill_level = Options{.elo = *elo, .limit_strength = true}.player_settings().skill_level;
  if (settings != seat.settings) seat.player->configure(settings);
  seat.settings = settings;
  seat.player->new_game();
  return *seat.player;
}

void Players::report_tables(const Player& player) {
  const std::lock_guard lock(mutex_);
  warnings_.report(player.tablebases());
}

}  // namespace yueqi::terminal

#include "protocol/api/engine.h"

#include <algorithm>
#include <utility>

#include "engine/base/error.h"

namespace yueqi {

Engine::Engine(const Games& games, const Options& options)
    : games_(games), options_(options), player_(games_.make_player(variant_, options.player_settings())) {}

void Engine::set_options(const Options& options) {
  try {
    player_->configure(options.player_settings());
  } catch (...) {
    player_->configure(options_.player_settings());
    throw;
  }
  if (options.rules() != options_.rules()) referee_.reset();
  options_ = options;
}

void Engine::set_option(const Option& option, std::string_view value) {
  if (option.type == Option::Type::button) return new_game();
  Options changed = options_;
  option.set(changed, value);
  set_options(changed);
}

void Engine::set_variant(const Variant& variant) {
  Options options = options_;
  // A network file belongs to one game.
  if (variant.game != variant_.game) options.settings.network_file.clear();
  player_ = games_.make_player(variant, options.player_settings());
  options_ = options;
  variant_ = variant;
  set_position({});
}

void Engine::set_position(PositionText position) {
  clear_position();
  referee_ = referee_at(position);
  seat_to_move_ = referee_->seat_to_move();
  position_ = std::move(position);
}

void Engine::clear_position() {
  position_.reset();
  referee_.reset();
  banned_moves_.clear();
}

const PositionText& Engine::position() const {
  if (!position_) fail("there is no position, because the last one was refused");
  return *position_;
}

std::shared_ptr<const Referee> Engine::referee() const {
  if (!referee_) referee_ = referee_at(position());
  return referee_;
}

std::unique_ptr<Referee> Engine::referee_at(const PositionText& position) const {
  auto referee = games_.make_referee(variant_, options_.rules());
  referee->set_position(position);
  return referee;
}

Engine::Task Engine::prepare(Limits limits) const {
  limits.banned_moves.insert(limits.banned_moves.end(), banned_moves_.begin(), banned_moves_.end());
  limits.multi_pv = std::max(limits.multi_pv, options_.multi_pv);
  limits.overhead = Milliseconds(options_.move_overhead);
  limits.studies_vault_move = !limits.clock;
  if (limits.depth) limits.depth = std::max(*limits.depth, 1);
  return {position(), referee(), std::move(limits)};
}

Report Engine::run(const Task& task, SearchControl& control, const Reporter& reporter) {
  return player_->search(*task.referee, task.limits, control, reporter);
}

}  // namespace yueqi

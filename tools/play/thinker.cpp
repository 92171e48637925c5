#include "tools/play/thinker.h"

namespace yueqi::play {

Thinker::Thinker(const terminal::SearchOptions& search, std::uint64_t seed) : search_(search), seed_(seed) {
  if (!search.tablebases.empty()) table_warnings_.report(make_player({}, search.settings({}))->tablebases());
}

Line Thinker::think(const MoveHistory& game, int level, SearchControl& control) {
  constexpr Milliseconds usual_time{1000};
  Settings settings = search_.settings(game.rules());
  settings.use_vault = true;
  settings.skill_level = level;
  settings.seed = seed_;
  if (player_) {
    player_->configure(settings);
  } else {
    player_ = make_player(game.variant(), settings);
  }
  const Report report = player_->search(game.referee(), search_.limits(usual_time), control, {});
  table_warnings_.report(player_->tablebases());
  return report.lines.at(0);
}

Line Thinker::think(const MoveHistory& game, int level) {
  SearchControl control;
  const terminal::InterruptWatch watch(control);
  return think(game, level, control);
}

}  // namespace yueqi::play

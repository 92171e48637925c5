#include "tools/study/searchers.h"

#include "tools/study/keeper.h"
#include "tools/study/outside_engine.h"

namespace yueqi::study {

void run_with(const Searchers& searchers, RepetitionRule rule, terminal::SearchOptions& search,
              const std::function<void()>& command) {
  using OnFailure = OutsideEngine::OnFailure;
  std::optional<OutsideEngine> outside;
  if (!searchers.engine.empty())
    outside.emplace(searchers.engine,
                    searchers.needs_every_result ? OnFailure::search_it_ourselves : OnFailure::lose_position);
  std::optional<Keeper> keeper;
  if (!searchers.keep.empty()) keeper.emplace(searchers.keep, rule);

  search.make_player = [&](const Variant& variant, const Settings& settings) {
    if (keeper && !variant.is_xiangqi()) fail("only xiangqi has a vault");
    std::unique_ptr<Player> player = outside ? outside->make_player(variant, settings) : make_player(variant, settings);
    if (keeper) player = keeper->wrap(std::move(player), settings, outside ? outside->name() : own_engine_name());
    return player;
  };
  try {
    command();
  } catch (...) {
    if (keeper) keeper->finish();
    throw;
  }
  if (keeper) keeper->finish();
}

}  // namespace yueqi::study

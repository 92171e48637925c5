// A player for each worker of an OrderedWork.
#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "protocol/games/variant.h"
#include "tools/console/search_options.h"

namespace yueqi::terminal {

class Players {
 public:
  // Makes the first at once, and so throws Error for a bad setting.
  Players(const Variant& variant, const Settings& settings, int count, PlayerMaker maker = make_player);

  int count() const { return static_cast<int>(seats_.size()); }

  // With no memory of earlier searches, so that a result does not depend on which worker finds it. Each worker may call
  // this on its own thread. `limits` are those of the search to come, if there is only one, and with `elo` the player
  // is as weak as under UCI_Elo. Throws Error.
  Player& fresh(int worker, const Variant& variant, const RuleSettings& rules, const Limits& limits = {},
                std::optional<int> elo = {});
  // Names the tables that the player has left out, unless another has.
  void report_tables(const Player& player);

 private:
  struct Seat {
    std::unique_ptr<Player> player;
    Variant variant;
    Settings settings;
  };

  PlayerMaker make_player_;
  Settings settings_;
  std::vector<Seat> seats_;
  std::mutex mutex_;
  TableWarnings warnings_;
};

}  // namespace yueqi::terminal

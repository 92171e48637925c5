// The list of games: the one place that names them all.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "protocol/api/player.h"
#include "protocol/api/referee.h"
#include "protocol/api/settings.h"

namespace yueqi {

struct Variant {
  std::string game = "xiangqi";
  std::string armies;  // checkers: a count or a list as `variant` takes it; empty for the default

  bool is_xiangqi() const { return game == "xiangqi"; }
  // The words after `variant` that select it.
  std::string text() const { return armies.empty() ? game : game + " " + armies; }
  bool operator==(const Variant&) const = default;
};

// Reads "xiangqi", "checkers", "checkers 3" or "checkers 2,4"; a colon may stand for the space. Throws Error.
Variant parse_variant(std::string_view text);

// Both begin at the variant's start position.
std::unique_ptr<Referee> make_referee(const Variant& variant, const RuleSettings& rules = {});
std::unique_ptr<Player> make_player(const Variant& variant, const Settings& settings = {});

// Throws Error for a bad position.
std::unique_ptr<Referee> referee_at(const Variant& variant, const PositionText& position,
                                    const RuleSettings& rules = {});

}  // namespace yueqi

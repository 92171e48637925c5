#include "protocol/games/variant.h"

#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "protocol/games/checkers_player.h"
#include "protocol/games/checkers_referee.h"
#include "protocol/games/xiangqi_player.h"
#include "protocol/games/xiangqi_referee.h"

namespace yueqi {

Variant parse_variant(std::string_view text) {
  text = trim(text);
  const std::size_t end = std::min(text.find_first_of(" \t:"), text.size());
  const std::string_view armies = trim(text.substr(std::min(end + 1, text.size())));
  const std::string game = lower_case(text.substr(0, end));
  if (game == "xiangqi" && armies.empty()) return {};
  if (game != "checkers") fail("unknown variant {}: the games are xiangqi and checkers [ARMIES]", quote(text));
  checkers::parse_seats(armies);
  return {game, join(split_words(armies), "")};
}

std::unique_ptr<Referee> make_referee(const Variant& variant, const RuleSettings& rules) {
  if (variant.is_xiangqi()) return std::make_unique<xiangqi::XiangqiReferee>(rules);
  return std::make_unique<checkers::CheckersReferee>(variant.armies, rules);
}

std::unique_ptr<Referee> referee_at(const Variant& variant, const PositionText& position, const RuleSettings& rules) {
  auto referee = make_referee(variant, rules);
  referee->set_position(position);
  return referee;
}

std::unique_ptr<Player> make_player(const Variant& variant, const Settings& settings) {
  if (variant.is_xiangqi()) return std::make_unique<xiangqi::XiangqiPlayer>(settings);
  return std::make_unique<checkers::CheckersPlayer>(variant.armies, settings);
}

}  // namespace yueqi

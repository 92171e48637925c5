#include "protocol/games/variant.h"

#include "engine/base/error.h"
#include "protocol/games/checkers_referee.h"
#include "protocol/games/xiangqi_referee.h"

namespace yueqi {

const GameTraits& traits_of(const Variant& variant) {
  return variant.is_xiangqi() ? xiangqi::game_traits : checkers::game_traits;
}

std::unique_ptr<Referee> make_referee(const Variant& variant, const RuleSettings& rules) {
  return traits_of(variant).make_referee(variant, rules);
}

std::unique_ptr<Referee> referee_at(const Variant& variant, const PositionText& position, const RuleSettings& rules) {
  auto referee = make_referee(variant, rules);
  referee->set_position(position);
  return referee;
}

std::unique_ptr<Player> make_player(const Variant& variant, const Settings& settings) {
  return traits_of(variant).make_player(variant, settings);
}

PositionText play_line(Referee& referee, const PositionText& written) {
  referee.set_position({written.fen, {}});
  PositionText line{referee.fen(), {}};
  for (const std::string& move : written.moves) {
    try {
      line.moves.push_back(referee.play_written(move));
    } catch (const Error& error) {
      fail("move {}: {}", line.moves.size() + 1, error);
    }
  }
  return line;
}

}  // namespace yueqi

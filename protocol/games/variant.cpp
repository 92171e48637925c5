#include "protocol/games/variant.h"

#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "protocol/games/checkers_referee.h"
#include "protocol/games/xiangqi_referee.h"
#include "vault/notation/position_line.h"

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

const GameTraits& traits_of(const Variant& variant) {
  return variant.game == "xiangqi" ? xiangqi::game_traits : checkers::game_traits;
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

PositionText parse_position_text(std::string_view text) {
  vault::PositionLine line = vault::parse_position_line(text);
  return {std::move(line.fen), std::move(line.moves)};
}

PositionText play_line(Referee& referee, const PositionText& written) {
  referee.set_position({written.fen, {}});
  PositionText line{referee.fen(), {}};
  for (const std::string& move : written.moves) {
    try {
      line.moves.push_back(referee.play_written(move));
    } catch (const Error& error) {
      fail("move {}: {}", line.moves.size() + 1, error.what());
    }
  }
  return line;
}

}  // namespace yueqi

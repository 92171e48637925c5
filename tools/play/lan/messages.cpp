#include "tools/play/lan/messages.h"

#include <algorithm>
#include <array>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "tools/display/rules_tag.h"
#include "tools/play/seat_lists.h"

namespace yueqi::play {
namespace {

constexpr std::array<std::string_view, 5> kind_words{"you", "engine", "remote", "away", "replaced"};

}  // namespace

std::pair<std::string_view, std::string_view> verb_and_rest(std::string_view message) {
  const std::size_t end = std::min(message.find(' '), message.size());
  return {message.substr(0, end), trim(message.substr(end))};
}

std::string game_message(const MoveHistory& game) {
  const PositionText position = game.position();
  return formatted("game {}|{}|{}|{}|{}", game.variant().text(), position.fen, join(position.moves),
                   names_of(game.rules().repetition).flag, rules_tag_value(game.variant(), game.rules()));
}

Record parse_game_message(std::string_view text) {
  const std::vector<std::string_view> fields = split(text, '|');
  if (fields.size() != 5) fail("{} is no game", quote(text));
  const std::vector<std::string_view> moves = split_words(fields[2]);
  if (std::ssize(moves) > Record::max_plies) fail("the game has more than {} moves", Record::max_plies);
  const Variant variant = parse_variant(fields[0]);
  const PositionText sent{std::string(fields[1]), {moves.begin(), moves.end()}};
  RuleSettings rules = vault::parse_rules_tag(fields[4]);
  rules.repetition = vault::parse_repetition_rule(fields[3]);
  vault::settle_written_limit(rules);
  return {variant, play_line(*make_referee(variant, rules), sent), rules};
}

std::string table_message(const TableView& view) {
  std::string text = formatted("table {:d},{},{:d}", view.has_started, view.offer, view.awaits_others);
  for (const Occupant& occupant : view.seating) {
    text += formatted(",{},{},{},{}", kind_words[static_cast<int>(occupant.kind)], occupant.level,
                      occupant.resigned_at ? std::to_string(*occupant.resigned_at) : "", occupant.name);
  }
  return text;
}

TableView parse_table_message(std::string_view text, int seat_count) {
  const std::vector<std::string_view> fields = split(text, ',');
  const auto is_junk = [&] { fail("{} is no table for this game", quote(text)); };
  if (std::ssize(fields) != 3 + 4 * seat_count) is_junk();
  const auto number = [&](std::size_t at, int most) {
    const std::int64_t value = parse_integer(fields[at]).value_or(-1);
    if (value < 0 || value > most) is_junk();
    return static_cast<int>(value);
  };
  TableView view{number(0, 1) == 1, number(1, INT32_MAX), number(2, 1) == 1};
  for (std::size_t at = 3; at < fields.size(); at += 4) {
    const auto kind = std::ranges::find(kind_words, fields[at]) - kind_words.begin();
    if (kind == std::ssize(kind_words)) is_junk();
    view.seating.push_back(
        {static_cast<Occupant::Kind>(kind), number(at + 1, Settings::full_strength), checked_name(fields[at + 3])});
    if (!fields[at + 2].empty()) view.seating.back().resigned_at = number(at + 2, Record::max_plies);
  }
  return view;
}

}  // namespace yueqi::play

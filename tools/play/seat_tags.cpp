#include "tools/play/seat_tags.h"

#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "protocol/api/settings.h"
#include "tools/display/wording.h"
#include "tools/play/seat_lists.h"

namespace yueqi::play {
namespace {

constexpr std::string_view level_tag = "YueqiLevel";
constexpr std::string_view levels_tag = "YueqiLevels";      // where they differ from that, as "3=5,5=12"
constexpr std::string_view named_tag = "YueqiNamed";        // the seats whose player's tag has a name from `play`
constexpr std::string_view resigned_tag = "YueqiResigned";  // with the step, as "3=41"

std::vector<bool> seats_in_tag(const vault::Record& game, std::string_view tag, const Referee& referee) {
  return parse_people(game.tag(tag).empty() ? "none" : game.tag(tag), referee);
}

}  // namespace

std::optional<int> level_of(const vault::Record& game) {
  const std::int64_t level = parse_integer(game.tag(level_tag)).value_or(-1);
  return level >= 0 && level <= Settings::full_strength ? std::optional(static_cast<int>(level)) : std::nullopt;
}

Sentence player_title(std::string_view name) {
  if (name.starts_with("Yueqi level ")) return sentence("Yueqi level {}", name.substr(name.rfind(' ') + 1));
  return name == "Person" ? sentence("Person") : name == "LAN peer" ? sentence("LAN peer") : untranslated(name);
}

void tag_seating(vault::Record& game, const Referee& referee, const Seating& seating) {
  const std::vector<bool> was_named = seats_in_tag(game, named_tag, referee);
  const int level = common_level(seating);
  std::vector<std::string> guests;
  std::vector<std::string> levels;
  std::vector<std::string> named;
  std::vector<std::string> resigned;
  for (int seat = 0; seat < std::ssize(seating); ++seat) {
    const Occupant& occupant = seating[seat];
    const std::string word = terminal::seat_word(referee.seat_name(seat));
    const std::string tag = terminal::seat_tag(referee.seat_name(seat));
    const std::string_view old = game.tag(tag);
    if (!occupant.name.empty()) {
      game.set_tag(tag, occupant.name);
      named.push_back(word);
    } else if (was_named[seat] || old.empty() || old == "Person" || old == "LAN peer" ||
               old.starts_with("Yueqi level ")) {
      game.set_tag(tag, occupant.is_here()     ? "Person"
                        : occupant.is_on_lan() ? "LAN peer"
                                               : formatted("Yueqi level {}", occupant.level));
    }
    if (occupant.is_on_lan()) guests.push_back(word);
    if (occupant.level != level) levels.push_back(formatted("{}={}", word, occupant.level));
    if (occupant.resigned_at) resigned.push_back(formatted("{}={}", word, *occupant.resigned_at));
  }
  game.set_tag(people_tag, people_text(people_of(seating), referee));
  game.set_tag(guests_tag, join(guests, ","));
  game.set_tag(level_tag, std::to_string(level));
  game.set_tag(levels_tag, join(levels, ","));
  game.set_tag(named_tag, join(named, ","));
  game.set_tag(resigned_tag, join(resigned, ","));
}

Seating saved_seating(const vault::Record& game, const Referee& referee, int level) try {
  using enum Occupant::Kind;
  const std::vector<bool> people = seats_in_tag(game, people_tag, referee);
  const std::vector<bool> guests = seats_in_tag(game, guests_tag, referee);
  const std::vector<bool> named = seats_in_tag(game, named_tag, referee);
  Seating seating;
  for (int seat = 0; seat < referee.seat_count(); ++seat) {
    seating.push_back({people[seat]   ? here
                       : guests[seat] ? away
                                      : engine,
                       level_of(game).value_or(level),
                       named[seat] ? checked_name(game.tag(terminal::seat_tag(referee.seat_name(seat)))) : ""});
  }
  set_levels(seating, game.tag(levels_tag), referee);
  for (const auto& [seat, step] : seat_values(game.tag(resigned_tag))) {
    if (referee.seat_count() < 3) fail("only among three armies or more is resigning a move");
    seating[parse_seat(seat, referee)].resigned_at =
        parse_in_range(step, 0, vault::Record::max_plies, marked("the step"));
  }
  return seating;
} catch (const Error& error) {
  fail("the saved game's tags for its players: {}", error);
}

bool has_seat_details(const vault::Record& game) {
  return !game.tag(levels_tag).empty() || !game.tag(resigned_tag).empty();
}

}  // namespace yueqi::play

#include "tools/play/seats.h"

#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "tools/display/wording.h"
#include "tools/play/chinese_words.h"

namespace yueqi::play {

int parse_seat(std::string_view word, const Referee& referee) {
  std::vector<std::string> words;
  for (int seat = 0; seat < referee.seat_count(); ++seat) {
    words.push_back(terminal::seat_word(referee.seat_name(seat)));
    if (plain_word(word) == words.back()) return seat;
  }
  fail("{} is no side in this game, which has {}", quote(trim(word)), join(words, ", "));
}

std::vector<bool> parse_people(std::string_view text, const Referee& referee) {
  const std::string word = plain_word(text);
  std::vector<bool> people(referee.seat_count(), word == "both" || word == "all");
  if (people[0] || word == "none") return people;
  for (const std::string_view item : split(word, ',')) people[parse_seat(item, referee)] = true;
  return people;
}

std::string people_text(const std::vector<bool>& people, const Referee& referee) {
  std::vector<std::string> words;
  for (int seat = 0; seat < referee.seat_count(); ++seat) {
    if (people[seat]) words.push_back(terminal::seat_word(referee.seat_name(seat)));
  }
  return words.empty() ? "none" : join(words, ",");
}

std::vector<bool> people_of(const Seating& seating) {
  std::vector<bool> people;
  for (const Occupant& occupant : seating) people.push_back(occupant.is_here());
  return people;
}

Seating with_people(Seating seating, const std::vector<bool>& people) {
  seating.resize(people.size());
  for (std::size_t seat = 0; seat < people.size(); ++seat)
    seating[seat].kind = people[seat] ? Occupant::Kind::here : Occupant::Kind::engine;
  return seating;
}

int common_level(const Seating& seating) {
  const auto engine = std::ranges::find(seating, Occupant::Kind::engine, &Occupant::kind);
  return (engine == seating.end() ? seating.front() : *engine).level;
}

Sentence seat_label(const Seating& seating, int seat, const Referee& referee) {
  const Sentence title = seat_title(referee.seat_name(seat));
  return seating[seat].name.empty() ? title : sentence("{} ({})", seating[seat].name, title);
}

}  // namespace yueqi::play

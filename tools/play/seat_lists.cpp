#include "tools/play/seat_lists.h"

#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "protocol/api/settings.h"
#include "tools/console/printable.h"
#include "tools/display/style.h"
#include "tools/display/wording.h"
#include "tools/play/chinese_words.h"

namespace yueqi::play {
namespace {

// Only the marks that a Chinese keyboard gives are changed, so that a name stays as it was typed.
std::string with_plain_marks(std::string_view list) {
  std::string text(list);
  for (const auto& [wide, plain] : {std::pair{"，", ","}, {"、", ","}, {"＝", "="}, {"　", " "}}) {
    const std::string_view mark = wide;
    for (auto at = text.find(mark); at != std::string::npos; at = text.find(mark, at))
      text.replace(at, mark.size(), plain);
  }
  return text;
}

std::vector<int> seats_where(const Seating& seating, bool (*test)(const Occupant&)) {
  std::vector<int> seats;
  for (int seat = 0; seat < std::ssize(seating); ++seat) {
    if (test(seating[seat])) seats.push_back(seat);
  }
  return seats;
}

bool names_a_seat(std::string_view word, const Referee& referee) {
  for (int seat = 0; seat < referee.seat_count(); ++seat) {
    if (plain_word(word) == terminal::seat_word(referee.seat_name(seat))) return true;
  }
  return false;
}

int parse_level(std::string_view text) {
  return parse_in_range(plain_word(text), 0, Settings::full_strength, marked("the level"));
}

}  // namespace

std::vector<SeatValue> seat_values(std::string_view list) {
  std::vector<SeatValue> items;
  if (trim(list).empty()) return items;
  for (const std::string_view item : split(list, ',')) {
    const std::size_t sign = item.find('=');
    items.push_back(sign == std::string_view::npos
                        ? SeatValue{{}, trim(item)}
                        : SeatValue{trim(item.substr(0, sign)), trim(item.substr(sign + 1))});
  }
  return items;
}

std::string checked_name(std::string_view name) {
  constexpr int widest = 24;
  constexpr std::size_t most_bytes = 100;
  name = trim(name);
  if (name.size() > most_bytes || terminal::columns_of(name) > widest || printable(name) != name ||
      with_plain_marks(name).find_first_of(",=") != std::string::npos) {
    fail("{} cannot name a player: use up to 24 letters or 12 Chinese characters, and no , or =", quote(name));
  }
  return std::string(name);
}

void set_names(Seating& seating, std::string_view list, const Referee& referee) {
  std::vector<int> people = seats_where(seating, [](const Occupant& one) { return one.is_here(); });
  for (const int seat : seats_where(seating, [](const Occupant& one) { return one.is_on_lan(); }))
    people.push_back(seat);
  const std::string text = with_plain_marks(list);
  Seating named = seating;
  for (const auto& [seat, name] : seat_values(text)) {
    if (seat.empty()) continue;
    named[parse_seat(seat, referee)].name = checked_name(name);
    std::erase(people, parse_seat(seat, referee));
  }
  std::size_t next = 0;
  for (const auto& [seat, name] : seat_values(text)) {
    if (!seat.empty()) continue;
    if (next == people.size()) fail("no person's seat is left for {}", quote(name));
    named[people[next++]].name = checked_name(name);
  }
  seating = std::move(named);
}

std::vector<bool> people_named(std::string_view list, const Referee& referee) {
  const std::string text = with_plain_marks(list);
  std::vector<bool> people(referee.seat_count());
  int unseated = 0;
  for (const SeatValue& item : seat_values(text)) {
    if (item.seat.empty()) ++unseated;
    if (!item.seat.empty()) people[parse_seat(item.seat, referee)] = true;
  }
  for (int ahead = 0; ahead < referee.seat_count() && unseated > 0; ++ahead) {
    const int seat = (referee.seat_to_move() + ahead) % referee.seat_count();
    if (!people[seat]) --unseated;
    people[seat] = true;
  }
  return people;
}

void rename(Seating& seating, std::string_view argument, int own_seat, const Referee& referee) {
  const std::string text = with_plain_marks(argument);
  if (text.find_first_of(",=") != std::string::npos) return set_names(seating, text, referee);
  const std::vector<std::string_view> words = split_words(text);
  if (words.empty()) return;
  const bool has_seat = words.size() > 1 && (names_a_seat(words[0], referee) || parse_integer(words[0]));
  const int seat = has_seat ? parse_seat(words[0], referee) : own_seat;
  seating[seat].name = checked_name(join(std::span(words).subspan(has_seat ? 1 : 0)));
}

void set_levels(Seating& seating, std::string_view list, const Referee& referee) {
  const std::string text = with_plain_marks(list);
  const std::vector<SeatValue> items = seat_values(text);
  std::vector<int> in_order;
  for (const auto& [seat, level] : items) {
    if (seat.empty()) in_order.push_back(parse_level(level));
  }
  Seating changed = seating;
  if (in_order.size() == 1) {
    for (Occupant& occupant : changed) occupant.level = in_order[0];
  } else if (!in_order.empty()) {
    const std::vector<int> seats =
        seats_where(seating, [](const Occupant& one) { return one.kind == Occupant::Kind::engine; });
    if (seats.size() != in_order.size())
      fail("{} levels do not fit the engine's seats, of which it has {}; write each as SEAT=LEVEL", in_order.size(),
           seats.size());
    for (std::size_t at = 0; at < seats.size(); ++at) changed[seats[at]].level = in_order[at];
  }
  for (const auto& [seat, level] : items) {
    if (!seat.empty()) changed[parse_seat(seat, referee)].level = parse_level(level);
  }
  seating = std::move(changed);
}

std::vector<bool> seats_with_levels(std::string_view list, const Referee& referee) {
  const std::string text = with_plain_marks(list);
  std::vector<bool> seats(referee.seat_count());
  for (const SeatValue& item : seat_values(text)) {
    if (!item.seat.empty()) seats[parse_seat(item.seat, referee)] = true;
  }
  return seats;
}

void change_levels(Seating& seating, std::string_view argument, const Referee& referee) {
  const std::string text = with_plain_marks(argument);
  const std::vector<std::string_view> words = split_words(text);
  const bool is_list = text.find_first_of(",=") != std::string::npos;
  set_levels(seating, !is_list && words.size() == 2 ? join(words, "=") : text, referee);
}

}  // namespace yueqi::play

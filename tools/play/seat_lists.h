// Names and levels as people type them. A list gives them in the order of the seats, or each as SEAT=VALUE.
// These throw Error, and then have changed nothing.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tools/play/seats.h"

namespace yueqi::play {

struct SeatValue {
  std::string_view seat;  // empty if the item names none
  std::string_view value;
};
// The items between commas.
std::vector<SeatValue> seat_values(std::string_view list);

// Without the spaces around it. It may be empty.
std::string checked_name(std::string_view name);
// "Ann,Bob" names the people at this keyboard, and then those on the LAN.
void set_names(Seating& seating, std::string_view list, const Referee& referee);
// The seats that such a list names, or else as many as it has names, from the mover's on.
std::vector<bool> people_named(std::string_view list, const Referee& referee);
// The argument of `name`: a list, "SEAT NAME", or a name for `own_seat`.
void rename(Seating& seating, std::string_view argument, int own_seat, const Referee& referee);

// One level alone is for every seat that no item names, and several are for the engine's seats.
void set_levels(Seating& seating, std::string_view list, const Referee& referee);
// The seats that such a list names.
std::vector<bool> seats_with_levels(std::string_view list, const Referee& referee);
// The argument of `level`: a list, or "SEAT N".
void change_levels(Seating& seating, std::string_view argument, const Referee& referee);

}  // namespace yueqi::play

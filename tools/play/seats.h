// Seats as people name them, and who sits there.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/sentence.h"
#include "protocol/api/referee.h"

namespace yueqi::play {

constexpr int usual_level = 10;

struct Occupant {
  // The last three are people on the LAN: one who is connected, one who is waited for, and one whom the engine replaces
  // meanwhile.
  enum class Kind : std::uint8_t { here, engine, remote, away, replaced };

  Kind kind = Kind::here;
  int level = usual_level;  // at which the engine moves for this seat
  std::string name{};
  std::optional<int> resigned_at{};  // a step, in a game that went on

  bool is_here() const { return kind == Kind::here; }
  bool is_on_lan() const { return kind >= Kind::remote; }
  bool is_vacant() const { return kind >= Kind::away; }
  bool is_out_at(int step) const { return resigned_at && step >= *resigned_at; }
  bool operator==(const Occupant&) const = default;
};
using Seating = std::vector<Occupant>;

// The seat of "red", "black" or an army's number. Throws Error.
int parse_seat(std::string_view word, const Referee& referee);
// Which seats people take, from "red", "black", "both", "all", "none" or armies such as "1,4". Throws Error.
std::vector<bool> parse_people(std::string_view text, const Referee& referee);
std::string people_text(const std::vector<bool>& people, const Referee& referee);

// The seats at this keyboard.
std::vector<bool> people_of(const Seating& seating);
// Gives the other seats to the engine. Names and levels stay with their seats.
Seating with_people(Seating seating, const std::vector<bool>& people);
// That of the engine's first seat.
int common_level(const Seating& seating);

// "Ann (Army 1)", or "Army 1".
Sentence seat_label(const Seating& seating, int seat, const Referee& referee);

}  // namespace yueqi::play

#include "tools/play/turns.h"

#include <algorithm>
#include <set>

#include "engine/base/error.h"

namespace yueqi::play {
namespace {

bool is_playing_person(const MoveHistory& game, const Seating& seating, int seat) {
  return seating[seat].kind != Occupant::Kind::engine && !has_left(game, seating, seat);
}

// A team resigns as a whole, so it stays for as long as one of its people does.
bool has_partner(const MoveHistory& game, const Seating& seating, int seat) {
  const Referee& referee = game.referee();
  for (int other = 0; other < referee.seat_count(); ++other) {
    if (other != seat && referee.team_of(other) == referee.team_of(seat) && is_playing_person(game, seating, other))
      return true;
  }
  return false;
}

bool is_leaving(const MoveHistory& game, const Seating& seating, int seat) {
  return has_left(game, seating, seat) && !has_partner(game, seating, seat);
}

}  // namespace

bool has_left(const MoveHistory& game, const Seating& seating, int seat) {
  return game.referee().has_resigned(seat) || seating[seat].is_out_at(game.step());
}

std::optional<std::string> forced_move(const MoveHistory& game, const Seating& seating) {
  if (game.standing().over) return std::nullopt;
  if (game.must_pass()) return "pass";
  if (is_leaving(game, seating, game.referee().seat_to_move())) return "resign";
  return std::nullopt;
}

bool engine_plays(const MoveHistory& game, const Seating& seating, int seat) {
  return !is_playing_person(game, seating, seat) || seating[seat].kind == Occupant::Kind::replaced;
}

int missing_players(const MoveHistory& game, const Seating& seating) {
  int count = 0;
  for (int seat = 0; seat < std::ssize(seating); ++seat)
    count += seating[seat].kind == Occupant::Kind::away && has_turns(game, seating, seat) ? 1 : 0;
  return count;
}

bool was_chosen(const MoveHistory& game, const Seating& seating, int step) {
  return !game.is_pass(step) && !seating[game.seat_at(step)].is_out_at(step - 1);
}

Sentence resign_seat(MoveHistory& game, Seating& seating, int seat) {
  const Referee& referee = game.referee();
  const Sentence label = seat_label(seating, seat, referee);
  if (has_left(game, seating, seat)) fail("{} has resigned already", label);
  if (referee.has_retired(seat)) fail("{} has finished", label);
  const bool stays_for_partner = has_partner(game, seating, seat);
  std::set<int> rivals;
  std::set<int> leaving{referee.team_of(seat)};
  for (int other = 0; other < referee.seat_count(); ++other)
    (is_leaving(game, seating, other) ? leaving : rivals).insert(referee.team_of(other));
  for (const int team : leaving) rivals.erase(team);
  bool people_play_on = stays_for_partner;
  for (int other = 0; other < referee.seat_count(); ++other) {
    people_play_on |= rivals.contains(referee.team_of(other)) && !referee.has_retired(other) &&
                      (is_playing_person(game, seating, other) || has_partner(game, seating, other));
  }

  const bool decides = rivals.size() == 1 && !stays_for_partner;
  // On the seat's own turn the rules can name the winner, and the places.
  const bool is_a_move = referee.seat_count() > 2 && seat == referee.seat_to_move();
  if (decides ? !is_a_move : !people_play_on) {
    game.resign(seat, decides ? std::optional(*rivals.begin()) : std::nullopt);
    return {};
  }
  seating[seat].resigned_at = game.step();
  if (decides) return {};
  return stays_for_partner ? sentence("{} resigns, and the engine plays on for the team.", label)
                           : sentence("{} resigns, and the others play on.", label);
}

void withdraw_resignations(Seating& seating, int step) {
  for (Occupant& occupant : seating) {
    if (occupant.resigned_at >= step) occupant.resigned_at.reset();
  }
}

}  // namespace yueqi::play

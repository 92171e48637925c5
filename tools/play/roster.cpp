#include "tools/play/roster.h"

#include <algorithm>

#include "engine/base/text.h"
#include "tools/console/language.h"
#include "tools/play/turns.h"

namespace yueqi::play {
namespace {

// Beside the star, in 80 columns.
constexpr int star_panel_columns = 20;
constexpr int grid_panel_columns = 36;
constexpr std::size_t cells_per_row = 6;

std::string seat_state(const MoveHistory& game, const Seating& seating, int seat) {
  const Occupant& occupant = seating[seat];
  if (has_left(game, seating, seat)) return tr("resigned");
  if (game.referee().has_retired(seat)) return tr("finished");
  if (engine_plays(game, seating, seat)) return tr("level {}", occupant.level);
  return occupant.is_here() ? tr("you") : occupant.is_vacant() ? tr("away") : tr("on the LAN");
}

std::string cut_to(std::string text, int columns) {
  const auto continues_letter = [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0) == 0x80; };
  while (!text.empty() && terminal::columns_of(text) > columns) {
    while (text.size() > 1 && continues_letter(text.back())) text.pop_back();
    text.pop_back();
  }
  return text;
}

// A name says enough of somebody who is simply playing.
std::string seat_heading(const MoveHistory& game, const Seating& seating, int seat, int columns) {
  const Occupant& occupant = seating[seat];
  std::string state = seat_state(game, seating, seat);
  if (occupant.name.empty()) return state;
  const bool is_plain = occupant.kind == (std::ranges::any_of(seating, &Occupant::is_on_lan) ? Occupant::Kind::remote
                                                                                             : Occupant::Kind::here);
  if (is_plain && has_turns(game, seating, seat)) return cut_to(occupant.name, columns);
  return formatted("{}: {}", cut_to(occupant.name, columns - 2 - terminal::columns_of(state)), state);
}

}  // namespace

std::vector<RecentMove> recent_moves(const MoveHistory& game, const Seating& seating, terminal::Notation notation) {
  const int seats = game.referee().seat_count();
  const auto is_waiting = [&](int seat) { return seating[seat].is_here() && has_turns(game, seating, seat); };
  int ahead = 0;
  while (ahead < seats && !is_waiting(game.seat_at(game.step() + ahead))) ++ahead;
  const int first = std::max(game.step() - std::max(seats - std::max(ahead % seats, 1), 1), 0);

  const auto referee = referee_at(game.variant(), game.position_at(first), game.rules());
  std::vector<RecentMove> moves;
  for (int step = first; step < game.step(); ++step) {
    const std::string& move = game.whole_line().moves[step];
    const int seat = game.seat_at(step);
    if (!referee->has_retired(seat) && move != "resign") {
      moves.push_back({seat,
                       terminal::write_moves(game.variant(), referee->fen(), {&move, 1}, notation).front(),
                       {referee->seat_name(seat).back(), referee->path_of(move)}});
    }
    referee->play(move);
  }
  return moves;
}

std::vector<std::string> roster_panel(const MoveHistory& game, const Seating& seating,
                                      const std::vector<RecentMove>& moves, terminal::Style style) {
  const Referee& referee = game.referee();
  const bool is_star = traits_of(game.variant()).board == BoardShape::star;
  std::vector<std::string> lines;
  for (int seat = 0; seat < referee.seat_count(); ++seat) {
    const bool is_to_move = seat == referee.seat_to_move() && !game.standing().over;
    const std::string name = referee.seat_name(seat);
    const std::string title = is_star ? name.substr(name.size() - 1) : for_output(seat_title(name));
    const int columns = (is_star ? star_panel_columns : grid_panel_columns) - 3 - terminal::columns_of(title);
    lines.push_back(formatted(
        "{} {} {}", is_to_move ? '>' : ' ', is_star ? terminal::in_army_colour(title, title[0], style) : title,
        style.paint(seat_heading(game, seating, seat, columns), is_to_move ? terminal::ink::bold : "")));
    const auto move = std::ranges::find(moves, seat, &RecentMove::seat);
    if (move == moves.end() || move->trail.cells.empty()) {
      lines.push_back(move == moves.end() ? "" : "   " + move->text);
      continue;
    }
    const std::span<const std::string> cells = move->trail.cells;
    for (std::size_t at = 0; at < cells.size(); at += cells_per_row) {
      const std::size_t count = std::min(cells_per_row, cells.size() - at);
      lines.push_back((at == 0 ? "   " : "  -") + join(cells.subspan(at, count), "-"));
    }
  }
  return lines;
}

std::string roster_line(const MoveHistory& game, const Seating& seating) {
  std::vector<std::string> seats(seating.size());
  for (int seat = 0; seat < std::ssize(seating); ++seat)
    seats[seat] = tr("{}: {}.", seat_label(seating, seat, game.referee()), seat_state(game, seating, seat));
  return join(seats, "  ");
}

std::string named_standing(const MoveHistory& game, const Seating& seating) {
  const Standing standing = game.standing();
  const Referee& referee = game.referee();
  const std::string text = terminal::standing_text(standing);
  const std::string& mover = seating[referee.seat_to_move()].name;
  if (!standing.over) return mover.empty() ? text : tr("{}: {}", mover, text);
  std::vector<std::string> winners;
  for (int seat = 0; seat < referee.seat_count(); ++seat) {
    if (referee.team_of(seat) == standing.winner && !seating[seat].name.empty()) winners.push_back(seating[seat].name);
  }
  return winners.empty() ? text : tr("{}. Well played, {}!", text, join(winners, ", "));
}

}  // namespace yueqi::play

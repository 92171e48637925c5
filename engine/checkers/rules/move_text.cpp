#include "engine/checkers/rules/move_text.h"

#include <vector>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/checkers/rules/move_generation.h"
#include "engine/checkers/rules/sides.h"

namespace yueqi::checkers {
namespace {

constexpr std::size_t longest_text = 3 * 64;

std::vector<Cell> parse_cells(std::string_view text) {
  const auto unreadable = [&] { fail("cannot read the move {}: write two cells or more, such as 3444", quote(text)); };
  if (text.size() > longest_text) unreadable();
  const std::string lower = lower_case(text);
  std::vector<Cell> cells;
  for (std::size_t place = 0; place < lower.size(); place += 2) {
    if (place > 0 && lower[place] == '-') ++place;
    if (place + 2 > lower.size()) unreadable();
    const std::size_t row = coordinate_digits.find(lower[place]);
    const std::size_t column = coordinate_digits.find(lower[place + 1]);
    if (row == std::string_view::npos || column == std::string_view::npos) unreadable();
    cells.push_back(cell_at(static_cast<int>(row), static_cast<int>(column)));
    if (cells.back() == Cell::none)
      fail("illegal move {}: {} is not on the board", quote(text), lower.substr(place, 2));
  }
  if (cells.size() < 2) unreadable();
  return cells;
}

// Each of these gives the reason against a move, or nothing.

Sentence fault_of_game(const Position& position, const Rules& rules) {
  if (!goals_end_play(position, rules)) {
    if (!position.is_retired(position.mover())) return {};
    if (position.has_resigned(position.mover()))
      return sentence("army {} has resigned, and can only pass", number_of(position.mover()));
    return sentence("army {} has finished, and can only pass", number_of(position.mover()));
  }
  if (plays_on(position, rules) || last_side(position, rules) != 0) return sentence("the game is over");
  const auto seats = position.seats();
  const Army winner = *std::ranges::find_if(seats, [&](Army army) { return position.goal_is_full(army); });
  return sentence("the game is over, as army {} has won", number_of(winner));
}

Sentence fault_of_ends(const Position& position, const Rules& rules, Cell from, Cell to) {
  const Army mover = position.mover();
  const auto owner = position.owner(from);
  if (!owner) return sentence("there is no man on {}", to_text(from));
  if (*owner != mover) {
    return sentence("the man on {} belongs to army {}, and army {} is to move", to_text(from), number_of(*owner),
                    number_of(mover));
  }
  if (from == to) return sentence("a man may not end where it began");
  if (position.owner(to)) return sentence("{} is occupied", to_text(to));
  if (!rules.stops(mover).contains(to)) return sentence("{} is in a side corner, where no man may stop", to_text(to));
  return rules.locks(mover, from, to) ? sentence("a man may not leave its goal") : Sentence();
}

Sentence fault_of_route(const Position& position, const Rules& rules, std::span<const Cell> cells) {
  if (cells.size() == 2) {
    if (can_play(position, rules, make_move(cells[0], cells[1]))) return {};
    return sentence("no step or chain of hops leads from {} to {}", to_text(cells[0]), to_text(cells[1]));
  }
  CellSet others = position.occupied();
  others.toggle(cells[0]);
  for (std::size_t leg = 1; leg < cells.size(); ++leg) {
    if (!single_hops(others, rules, position.mover(), cells[leg - 1]).contains(cells[leg])) {
      return sentence("there is no hop from {} to {}", to_text(cells[leg - 1]), to_text(cells[leg]));
    }
  }
  return {};
}

}  // namespace

std::string to_text(Cell cell) { return {coordinate_digits[star.row[cell]], coordinate_digits[star.column[cell]]}; }

std::string to_text(Move move) {
  return move == Move::pass ? "pass" : move == Move::resign ? "resign" : to_text(origin(move)) + to_text(target(move));
}

Move legal_move_through(const Position& position, const Rules& rules, std::span<const Cell> cells) {
  Sentence fault = fault_of_game(position, rules);
  if (fault.empty()) fault = fault_of_ends(position, rules, cells.front(), cells.back());
  if (fault.empty()) fault = fault_of_route(position, rules, cells);
  if (fault.empty()) return make_move(cells.front(), cells.back());
  std::string text;
  for (const Cell cell : cells) text += to_text(cell);
  fail("illegal move {}: {}", quote(text), fault);
}

Move parse_legal_move(const Position& position, const Rules& rules, std::string_view text) {
  const std::string word = lower_case(text);
  if (word == "resign") {
    const Sentence fault = position.seat_count() < 3 ? sentence("only among three armies or more is resigning a move")
                                                     : fault_of_game(position, rules);
    if (fault.empty()) return Move::resign;
    fail("illegal move {}: {}", quote(text), fault);
  }
  if (word != "pass") return legal_move_through(position, rules, parse_cells(text));
  if (legal_moves(position, rules).contains(Move::pass)) return Move::pass;
  Sentence fault = fault_of_game(position, rules);
  if (fault.empty())
    fault = rules.ccerl_endings ? sentence("these rules have no pass") : sentence("only an army with no move may pass");
  fail("illegal move {}: {}", quote(text), fault);
}

}  // namespace yueqi::checkers

#include "engine/checkers/rules/fen.h"

#include <algorithm>
#include <optional>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/checkers/rules/move_text.h"
#include "engine/checkers/rules/sides.h"

namespace yueqi::checkers {
namespace {

constexpr std::size_t longest_fen = 1000;
constexpr std::string_view finishers_label = "finished=";
constexpr std::string_view resigners_label = "resigned=";
constexpr int most_plies = 1'000'000;

std::optional<Army> parse_army(std::string_view text) {
  if (text.size() != 1 || text[0] < '1' || text[0] > '6') return std::nullopt;
  return static_cast<Army>(text[0] - '1');
}

std::vector<Cell> cells_of_row(int row) {
  std::vector<Cell> cells;
  std::ranges::copy_if(star.cells, std::back_inserter(cells), [&](Cell cell) { return star.row[cell] == row; });
  return cells;
}

char mark_of(const Position& position, Cell cell) {
  const auto owner = position.owner(cell);
  return owner ? static_cast<char>('0' + number_of(*owner)) : '.';
}

void read_cell(Position& position, const Rules& rules, Cell cell, std::string_view mark) {
  if (mark == ".") return;
  const auto army = parse_army(mark);
  if (!army) fail("bad FEN: cell {} is neither '.' nor an army from 1 to 6", to_text(cell));
  if (position.men(*army).size() == full_army) fail("bad FEN: army {} has more than ten men", mark);
  if (!rules.stops(*army).contains(cell)) {
    fail("bad FEN: army {} has a man on {}, in a side corner, where no man may stop", mark, to_text(cell));
  }
  position.place(*army, cell);
}

Position read_board(std::string_view text, const Rules& rules) {
  const auto rows = split(text, '/');
  if (rows.size() != grid_size) fail("bad FEN: the star has 17 rows, not {}", rows.size());
  Position position;
  for (int row = 0; row < grid_size; ++row) {
    const std::vector<Cell> cells = cells_of_row(row);
    if (rows[row].size() != cells.size()) {
      fail("bad FEN: row {} has {} cells and needs {}", coordinate_digits[row], rows[row].size(), cells.size());
    }
    for (std::size_t place = 0; place < cells.size(); ++place) {
      read_cell(position, rules, cells[place], rows[row].substr(place, 1));
    }
  }
  return position;
}

std::vector<Army> parse_army_list(std::string_view text) {
  std::vector<Army> armies;
  for (const auto item : split(text.ends_with(',') ? text.substr(0, text.size() - 1) : text, ',')) {
    const auto army = parse_army(trim(item));
    if (!army) fail("bad list of armies {}: {} is not an army from 1 to 6", quote(text), quote(item));
    if (std::ranges::count(armies, *army) > 0)
      fail("bad list of armies {}: {} is there twice", quote(text), trim(item));
    armies.push_back(*army);
  }
  return armies;
}

std::vector<Army> parse_seat_list(std::string_view text) {
  std::vector<Army> armies = parse_army_list(text);
  std::ranges::sort(armies);
  return armies;
}

void read_finishers(Position& position, const Rules& rules, std::string_view list) {
  if (!plays_on(position, rules)) fail("bad FEN: only a game with teams or places lists the armies that have finished");
  for (const Army army : parse_army_list(list)) {
    if (position.men_in_goal(army) == 0) fail("bad FEN: army {} has finished with no man in its goal", number_of(army));
    position.retire(army);
  }
}

void read_resigners(Position& position, const Rules& rules, std::string_view list) {
  const ArmySet with_men = position.seated();
  for (const Army army : parse_army_list(list)) {
    if (is_among(army, with_men)) fail("bad FEN: army {} has resigned but has men", number_of(army));
    position.resign(army);
  }
  if (with_men == 0 || position.seat_count() < 3)
    fail("bad FEN: only a game of three armies or more, with men on the board, lists those that have resigned");
  for (const Army army : position.resigners()) {
    if ((side_of(position, rules, army) & with_men) != 0)
      fail("bad FEN: army {} has resigned without its partner", number_of(army));
  }
}

// Empty for no armies.
std::string labelled_list(std::string_view label, std::span<const Army> armies) {
  std::string text;
  for (const Army army : armies)
    text += (text.empty() ? formatted(" {}", label) : ",") + std::to_string(number_of(army));
  return text;
}

}  // namespace

Fen parse_fen(std::string_view text, const Rules& rules) {
  if (text.size() > longest_fen) fail("bad FEN: longer than {} characters", longest_fen);
  auto fields = split_words(text);
  if (fields.empty()) fail("bad FEN: it is empty");
  Fen fen{read_board(fields[0], rules)};
  if (fields.size() < 2) fail("bad FEN: the army to move is missing");
  const auto mover = parse_army(fields[1]);
  if (!mover) fail("bad FEN: the army to move is {}, not a number from 1 to 6", quote(fields[1]));
  if (fields.back().starts_with(resigners_label)) {
    read_resigners(fen.position, rules, fields.back().substr(resigners_label.size()));
    fields.pop_back();
  }
  if (!is_among(*mover, fen.position.seated())) fail("bad FEN: army {} is to move but has no men", fields[1]);
  fen.position.set_mover(*mover);
  if (fields.back().starts_with(finishers_label)) {
    read_finishers(fen.position, rules, fields.back().substr(finishers_label.size()));
    fields.pop_back();
  }
  if (fields.size() > 2) {
    const std::int64_t plies = parse_integer(fields[2]).value_or(-1);
    if (plies < 0 || plies > most_plies)
      fail("bad FEN: {} is not a count of plies up to {}", quote(fields[2]), most_plies);
    fen.plies = static_cast<int>(plies);
  }
  if (fields.size() > 3) fail("bad FEN: unexpected {} after the count of plies", quote(fields[3]));
  return fen;
}

std::string to_fen(const Position& position) {
  std::string text;
  int row = 0;
  for (const Cell cell : star.cells) {
    if (star.row[cell] != row) text += '/';
    row = star.row[cell];
    text += mark_of(position, cell);
  }
  return formatted("{} {}{}{}", text, number_of(position.mover()), labelled_list(finishers_label, position.finishers()),
                   labelled_list(resigners_label, position.resigners()));
}

std::vector<Army> parse_seats(std::string_view text) {
  text = trim(text);
  if (text.find(',') != std::string_view::npos) return parse_seat_list(text);
  if (text == "1") return parse_seat_list("1");
  if (text == "2" || text.empty()) return parse_seat_list("1,4");
  if (text == "3") return parse_seat_list("1,3,5");
  if (text == "4") return parse_seat_list("1,2,4,5");
  if (text == "5") return parse_seat_list("1,2,3,4,5");
  if (text == "6") return {all_armies.begin(), all_armies.end()};
  fail("bad number of armies {}: give 1 to 6, or a list of seats such as 2,4", quote(text));
}

std::string diagram(const Position& position) {
  constexpr int half_width = 12;
  std::string text;
  for (int row = 0; row < grid_size; ++row) {
    const std::vector<Cell> cells = cells_of_row(row);
    std::string line(2 * half_width + 1, ' ');
    for (const Cell cell : cells) line[half_width + sideways_of(Army::one, cell)] = mark_of(position, cell);
    text += formatted("{}  {}   {}", coordinate_digits[row], line, to_text(cells.front()));
    text += cells.size() > 1 ? formatted("-{}\n", to_text(cells.back())) : "\n";
  }
  return text;
}

}  // namespace yueqi::checkers

// Games from a table that has a row for each position, each game or each move.
#include <algorithm>
#include <unordered_map>
#include <utility>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "vault/records/formats.h"
#include "vault/records/rows.h"
#include "vault/records/table.h"

namespace yueqi::vault {
namespace {

using Role = Columns::Role;
using Cells = Columns::Cells;

struct Table {
  Columns columns;
  std::string_view rows;
  int line = 0;  // of the heading
};

bool fits(const Columns& columns, std::string_view rows) try {
  for (int tries = 0; tries < 20 && !rows.empty(); ++tries) {
    if (!columns.cells_of(take_row(rows)).empty()) return true;
  }
  return false;
} catch (const Error&) {
  return false;
}

// A few lines of title may stand above the heading.
std::optional<Table> find_table(std::string_view text) {
  for (int number = 1; number <= 20 && !text.empty() && !text.starts_with('['); ++number) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    std::optional<Columns> columns = Columns::of_heading(line);
    if (!columns || columns->size() < 2) continue;
    // Words such as "Opening, moves" may be a title.
    if (columns->lists_moves() || fits(*columns, text)) return Table{std::move(*columns), text, number};
  }
  return std::nullopt;
}

// Calls visit(row, number of its line).
void for_each_row(Table table, const std::function<void(std::string_view, int)>& visit) {
  while (!table.rows.empty()) {
    const std::string_view row = take_row(table.rows);
    visit(row, ++table.line);
    table.line += static_cast<int>(std::ranges::count(row, '\n'));
  }
}

void refuse_row(GameSink& sink, int line, const Error& error) {
  sink.add_game([&](Sentences&) -> Record { fail("line {}: {}", line, error); });
}

std::string tag_value(Role role, const std::string& cell) {
  if (role == Role::date && cell.size() >= 10 && cell[4] == '-' && cell[7] == '-')
    return formatted("{}.{}.{}", cell.substr(0, 4), cell.substr(5, 2), cell.substr(8, 2));
  if (role != Role::result) return cell;
  const std::string word = lower_case(cell);
  const auto names = [&](std::string_view side) {
    return word == side || (word.starts_with(side) && word.substr(side.size() + 1).starts_with("win"));
  };
  return names("red") ? "1-0" : names("black") ? "0-1" : cell;
}

void add_column_tag(const Columns& columns, std::size_t column, const std::string& cell, GameText& game) {
  const Role role = columns.role(column);
  if (role == Role::fen || role == Role::moves || cell.empty()) return;
  game.headers.push_back({columns.tag(column), tag_value(role, cell), true});
}

Record game_of_row(const Columns& columns, const Cells& cells, Sentences& warnings) {
  const WrittenPosition row = columns.position_in(cells);
  GameText game;
  game.headers.push_back({"FEN", row.line.fen, true});
  for (std::size_t column = 0; column < cells.size(); ++column) add_column_tag(columns, column, cells[column], game);
  add_row_tokens(row, game);
  return build_record(game, warnings);
}

struct MoveRow {
  std::string_view text;
  std::int64_t index;
  int line;
};

// A column that is the same in every row is a tag. Any other becomes a comment on each move, such as [%clock 59].
Record game_of_moves(const Columns& columns, std::vector<MoveRow>& rows, Sentences& warnings) {
  if (std::ssize(rows) > Record::max_plies) fail("a line is longer than the limit of {} plies", Record::max_plies);
  std::ranges::stable_sort(rows, {}, &MoveRow::index);
  std::vector<Cells> table;
  for (const MoveRow& row : rows) {
    const std::int64_t expected = std::clamp<std::int64_t>(rows[0].index, 0, 1) + std::ssize(table);
    if (columns.has(Role::index) && row.index != expected)
      fail("line {}: it has move {} of its game, where move {} should come", row.line, row.index, expected);
    table.push_back(columns.cells_of(row.text));
  }
  GameText game;
  game.labelled_fen = plain_fen(columns.cell(table[0], Role::fen));
  std::vector<std::size_t> varying;
  for (std::size_t column = 0; column < columns.size(); ++column) {
    const Role role = columns.role(column);
    if (role == Role::move || role == Role::index || role == Role::fen) continue;
    // A spreadsheet may give a game's own columns in one of its rows only.
    const auto first = std::ranges::find_if(table, [&](const Cells& cells) { return !cells[column].empty(); });
    if (first == table.end()) continue;
    const bool varies = std::any_of(first, table.end(), [&](const Cells& cells) {
      return !cells[column].empty() && cells[column] != (*first)[column];
    });
    if (!varies || role == Role::date) add_column_tag(columns, column, (*first)[column], game);
    if (varies) varying.push_back(column);
  }
  for (std::size_t at = 0; at < table.size(); ++at) {
    const std::string_view move = columns.cell(table[at], Role::move);
    if (!looks_like_move(move)) fail("line {}: {} is not a move", rows[at].line, quote(move));
    Glyphs glyphs(move);
    game.tokens.push_back(scan_token(glyphs));
    for (const std::size_t column : varying) {
      if (table[at][column].empty()) continue;
      const std::string& note =
          game.texts.emplace_back(formatted("[%{} {}]", lower_case(columns.tag(column)), table[at][column]));
      game.tokens.push_back({Token::Type::comment, note});
    }
  }
  return build_record(game, warnings);
}

// The rows of a game may come in any order, and among those of others.
void read_move_table(const Table& table, GameSink& sink) {
  constexpr std::size_t most_games = 1'000'000;
  const Columns& columns = table.columns;
  std::unordered_map<std::string, std::size_t> places;
  std::vector<std::vector<MoveRow>> games;
  std::int64_t last_index = 0;
  for_each_row(table, [&](std::string_view text, int line) {
    if (games.size() > most_games) fail("the table has more than the limit of {} games", most_games);
    try {
      const Cells cells = columns.cells_of(text);
      if (cells.empty()) return;
      std::string_view written = columns.cell(cells, Role::index);
      if (written.ends_with(".0")) written.remove_suffix(2);  // as a spreadsheet may write it
      const std::int64_t index = columns.has(Role::index) ? parse_in_range(written, 0, INT32_MAX, "Ply") : 0;
      // Without ids, a game begins where the count does.
      if (!columns.has(Role::id) && index <= std::exchange(last_index, index)) places.clear();
      const auto [place, is_new] = places.try_emplace(std::string(columns.cell(cells, Role::id)), games.size());
      if (is_new) games.emplace_back();
      if (std::ssize(games[place->second]) <= Record::max_plies) games[place->second].push_back({text, index, line});
    } catch (const Error& error) {
      refuse_row(sink, line, error);
    }
  });
  for (std::vector<MoveRow>& rows : games)
    sink.add_game([&](Sentences& warnings) { return game_of_moves(columns, rows, warnings); });
}

}  // namespace

bool is_table(std::string_view text) { return find_table(text).has_value(); }

void read_table_games(std::string_view text, GameSink& sink) {
  const std::optional<Table> table = find_table(text);
  if (!table) return;
  if (table->columns.lists_moves()) return read_move_table(*table, sink);
  for_each_row(*table, [&](std::string_view row, int line) {
    Cells cells;
    try {
      cells = table->columns.cells_of(row);
    } catch (const Error& error) {
      return refuse_row(sink, line, error);
    }
    if (!cells.empty())
      sink.add_game([&](Sentences& warnings) { return game_of_row(table->columns, cells, warnings); });
  });
}

}  // namespace yueqi::vault

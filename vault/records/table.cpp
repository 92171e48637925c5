#include "vault/records/table.h"

#include <algorithm>
#include <array>
#include <limits>  // which the library uses and does not include

#define CSV_IO_NO_THREAD
#if __has_include(<libfccp/csv.h>)
#include <libfccp/csv.h>
#else
#include <csv.h>
#endif

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/xiangqi/board/move_text.h"
#include "vault/notation/glyphs.h"

namespace yueqi::vault {
namespace {

using Role = Columns::Role;

// The library's reader wants to know the columns when it is compiled, so its rules for quotes are applied directly.
template <char Separator>
Columns::Cells cells_between(std::string row) try {
  using Quotes = io::double_quote_escape<Separator, '"'>;
  Columns::Cells cells;
  for (char* next = row.data(); next != nullptr;) {
    if (cells.size() == Columns::most_columns) fail("it has more than the limit of {} columns", Columns::most_columns);
    char* begin = next;
    char* end = begin + (Quotes::find_next_column_end(begin) - begin);
    next = *end == '\0' ? nullptr : end + 1;
    io::trim_chars<' '>::trim(begin, end);
    Quotes::unescape(begin, end);
    cells.emplace_back(trim(std::string_view(begin, end)));
  }
  return cells;
} catch (const io::error::escaped_string_not_closed&) {
  fail("a quote is not closed");
}

Columns::Cells split_row(std::string_view row, char separator) {
  if (row.size() > longest_text_line) fail("it is over the limit of {} bytes", longest_text_line);
  const auto split = separator == ';'    ? cells_between<';'>
                     : separator == '\t' ? cells_between<'\t'>
                     : separator == '|'  ? cells_between<'|'>
                                         : cells_between<','>;
  return split(std::string(row));
}

struct KnownColumn {
  Role role;
  std::string_view tag;
  std::string_view names;  // in lower case, without spaces and signs
};

constexpr std::array<KnownColumn, 17> known_columns{{
    {Role::fen, "FEN", " fen position board startfen initialfen startposition epd 局面 "},
    {Role::moves, "Moves", " moves movelist movesuci ucimoves movesiccs 着法 著法 棋谱 棋譜 "},
    {Role::move, "Move", " move uci iccs ucimove moveuci "},
    {Role::index, "Ply", " moveindex ply plyindex "},
    {Role::id, "GameId", " gameid game id name label 编号 編號 "},
    {Role::result, "Result", " result outcome winner 结果 結果 "},
    {Role::date, "Date", " date timestamp 日期 "},
    {Role::other, "Red", " red redplayer redname white 红方 紅方 "},
    {Role::other, "Black", " black blackplayer blackname 黑方 "},
    {Role::other, "RedElo", " redelo redrating redelobefore "},
    {Role::other, "BlackElo", " blackelo blackrating blackelobefore "},
    {Role::other, "Event", " event 赛事 賽事 "},
    {Role::other, "Site", " site "},
    {Role::other, "Round", " round "},
    {Role::other, "TimeControl", " timecontrol "},
    {Role::other, "Termination", " termination gamestatus "},
    {Role::other, "Variant", " variant "},
}};

const KnownColumn* known_column(std::string_view heading) {
  std::string name = lower_case(folded(heading));
  std::erase_if(name, [](char sign) { return sign == ' ' || sign == '_' || sign == '-' || sign == '#'; });
  name = ' ' + name + ' ';
  const auto found = std::ranges::find_if(
      known_columns, [&](const KnownColumn& known) { return known.names.find(name) != std::string_view::npos; });
  return found == known_columns.end() ? nullptr : &*found;
}

}  // namespace

std::optional<Columns> Columns::of_heading(std::string_view line) try {
  constexpr std::size_t longest_heading = 4096;
  if (line.size() > longest_heading || std::ranges::count(line, '/') >= 7) return std::nullopt;
  Columns columns;
  for (const char separator : {';', '\t', '|'}) {
    if (std::ranges::count(line, separator) > std::ranges::count(line, columns.separator_))
      columns.separator_ = separator;
  }
  columns.heading_ = split_row(line, columns.separator_);
  for (const std::string& heading : columns.heading_) {
    const KnownColumn* known = known_column(heading);
    if (xiangqi::parse_move(heading.substr(0, 4))) return std::nullopt;  // a row whose label is a column's name
    // Of two columns for one thing, the first counts. A table of moves may number its rows beside its games.
    const bool outranks = known != nullptr && known->role == Role::id && lower_case(heading).starts_with("game");
    if (const auto older = std::ranges::find(columns.roles_, Role::id); outranks && older != columns.roles_.end()) {
      *older = Role::other;
      columns.tags_[older - columns.roles_.begin()] = columns.heading_[older - columns.roles_.begin()];
    }
    const bool is_new = known != nullptr && std::ranges::count(columns.tags_, known->tag) == 0;
    columns.roles_.push_back(is_new ? known->role : Role::other);
    columns.tags_.emplace_back(is_new ? known->tag : heading.empty() ? formatted("Column{}", columns.size()) : heading);
  }
  if (!columns.has(Role::fen) && !columns.has(Role::moves) && !columns.lists_moves()) return std::nullopt;
  return columns;
} catch (const Error&) {
  return std::nullopt;
}

Columns::Cells Columns::cells_of(std::string_view row) const {
  if (row.starts_with('#')) return {};
  Cells cells = split_row(row, separator_);
  if (cells == heading_ || std::ranges::all_of(cells, &std::string::empty)) return {};
  while (cells.size() > size() && cells.back().empty()) cells.pop_back();
  // A list of moves in the last column may use the separator without quotes.
  if (cells.size() > size() && roles_.back() == Role::moves) {
    cells[size() - 1] = join(std::span<const std::string>(cells).subspan(size() - 1), ",");
    cells.resize(size());
  }
  if (cells.size() != size()) fail("the heading has {} columns, and this row {}", size(), cells.size());
  return cells;
}

bool Columns::has(Role role) const { return std::ranges::count(roles_, role) > 0; }

std::string_view Columns::cell(const Cells& cells, Role role) const {
  const auto found = std::ranges::find(roles_, role);
  return found == roles_.end() ? std::string_view() : cells[found - roles_.begin()];
}

bool Columns::lists_moves() const {
  return has(Role::move) && !has(Role::moves) && (has(Role::index) || (has(Role::id) && !has(Role::fen)));
}

WrittenPosition Columns::position_in(const Cells& cells) const {
  const std::string_view fen = cell(cells, Role::fen);
  WrittenPosition written = read_written_position(fen);
  if (fen.empty() && !has(Role::moves)) written.fault = sentence("it has no position");
  if (const std::string_view moves = cell(cells, Role::moves); !moves.empty()) {
    WrittenPosition played = read_written_position(formatted("startpos moves {}", moves));
    written.line.moves.insert(written.line.moves.end(), played.line.moves.begin(), played.line.moves.end());
    written.result = std::move(played.result);
    if (written.remarks.empty()) written.remarks = std::move(played.remarks);
  }
  if (has(Role::id)) written.id = cell(cells, Role::id);
  return written;
}

std::string_view take_row(std::string_view& text) {
  constexpr int most_lines = 100;
  const std::size_t first_end = std::min(text.find('\n'), text.size());
  std::size_t end = 0;
  bool is_quoted = false;
  for (int lines = 0; end < text.size() && lines < most_lines && (is_quoted || text[end] != '\n'); ++end) {
    is_quoted ^= text[end] == '"';
    lines += text[end] == '\n';
  }
  // A stray quote must not swallow the rows after it.
  const std::string_view row = text.substr(0, is_quoted ? first_end : end);
  text.remove_prefix(std::min(row.size() + 1, text.size()));
  return row;
}

}  // namespace yueqi::vault

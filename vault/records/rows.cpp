#include "vault/records/rows.h"

#include <algorithm>
#include <utility>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/xiangqi/board/move_text.h"
#include "vault/records/start_text.h"

namespace yueqi::vault {
namespace {

std::string_view first_line_of(std::string_view text) { return text.substr(0, text.find('\n')); }

bool are_moves(const std::vector<std::string>& words) { return std::ranges::all_of(words, looks_like_move); }

// Whether what stands before a row's position or moves is itself move text.
bool is_move_text(std::string_view label) {
  for (Glyphs glyphs(label); skip_separators(glyphs), !glyphs.done();) {
    const Token token = scan_token(glyphs);
    if (token.type == Token::Type::move && token.text.size() >= 4) return true;
  }
  return label.starts_with(';') || label.find('{') != std::string_view::npos;
}

// Moves without a FEN, perhaps after a label. Some may be mistyped.
std::optional<WrittenPosition> move_row(std::string_view line) {
  if (line.size() > longest_text_line || line.find_first_of("{(") != std::string_view::npos) return std::nullopt;
  WrittenPosition row = read_written_position(line);
  std::vector<std::string>& moves = row.line.moves;
  if (row.id.empty() && moves.size() > 1 && !looks_like_move(moves[0]) && xiangqi::parse_move(moves[1])) {
    row.id = moves[0];
    moves.erase(moves.begin());
  }
  // PGN's reader parts numbered games by itself.
  const bool is_pgn = row.id.empty() ? row.has_numbers : is_move_text(row.id);
  if (is_pgn || !row.line.fen.empty() || std::ranges::none_of(moves, looks_like_move)) return std::nullopt;
  return row;
}

bool plays_on(Position& position, const std::vector<std::string>& moves) try {
  for (const std::string& move : moves) position.make(read_move(position, move));
  return true;
} catch (const Error&) {
  return false;
}

}  // namespace

std::optional<WrittenPosition> position_row(std::string_view line) {
  constexpr auto nowhere = std::string_view::npos;
  const bool may_link = line.find("%2") != nowhere || line.find("moves") != nowhere;
  if (line.size() > longest_text_line || (std::ranges::count(line, '/') < (may_link ? 1 : 7))) return std::nullopt;
  // Most lines with a FEN are tags, or plain lists of moves.
  if (line.starts_with('[') || (line.find(" moves ") != nowhere && line.find_first_of(",;|\t#.") == nowhere)) return {};
  const std::string_view head = line.substr(0, line.find('/'));
  if (is_move_text(head.substr(0, head.find_last_of(" \t,;|{") + 1))) return std::nullopt;
  WrittenPosition row = read_written_position(line);
  if (row.is_link) return names_an_end(row.id) ? std::nullopt : std::optional(std::move(row));
  if (!find_fen(line) || !row.is_row || row.has_numbers || row.line.fen.empty() || !are_moves(row.line.moves))
    return {};
  return row;
}

// Up to twenty lines decide. One game is often written a round to a line, or wrapped after so many moves.
void GameList::judge(std::string_view text) {
  constexpr std::size_t most_lines = 20;
  std::vector<WrittenPosition> rows;
  while (!text.empty() && rows.size() < most_lines) {
    const std::string_view line = first_line_of(text);
    if (!trim(line).empty()) {
      std::optional<WrittenPosition> row = move_row(line);
      if (!row || (rows.empty() && !are_moves(row->line.moves))) break;
      rows.push_back(std::move(*row));
    }
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    // A result parts games too.
    if (!rows.empty() && !rows.back().result.empty() && !rows[0].is_row && rows[0].id.empty()) break;
  }
  unjudged_ = text.size();
  if (rows.empty()) return;
  const bool is_labelled = std::ranges::none_of(rows, [](const WrittenPosition& row) { return row.id.empty(); });
  if (rows.size() == 1) {
    is_open_ = is_labelled && text.empty() && rows[0].line.moves.size() > 1;
    return;
  }

  Position joined = standard_start().position;
  bool is_one_game = true;
  bool is_even = true;
  std::size_t games = 0;
  std::size_t longest = 0;
  for (const WrittenPosition& row : rows) {
    Position alone = standard_start().position;
    games += plays_on(alone, row.line.moves);
    is_one_game = is_one_game && plays_on(joined, row.line.moves);
    const std::size_t plies = row.line.moves.size();
    is_even &= &row == &rows.back() ? plies <= longest : longest == 0 || plies == longest;
    longest = std::max(longest, plies);
  }
  const bool are_all_games = games == rows.size();
  if (longest <= 2) {
    is_open_ = are_all_games && !is_one_game;
  } else if (!is_one_game) {
    is_open_ = 2 * games > rows.size() || (is_labelled && rows[0].is_row);
  } else if (are_all_games) {
    is_open_ = is_labelled || !is_even;
    if (is_labelled) return;
    doubt_ = is_open_
                 ? sentence("each line was read as a game, but together they are one too; number the moves to say so")
                 : sentence("the lines were read as one game, but each is one too; end each with * to say so");
  }
}

std::optional<WrittenPosition> GameList::next_row(std::string_view text) {
  if (!is_open_ && text.size() <= unjudged_) judge(text);
  std::optional<WrittenPosition> row = is_open_ ? move_row(first_line_of(text)) : std::nullopt;
  is_open_ = row.has_value();
  return row;
}

Sentence GameList::take_doubt() { return std::exchange(doubt_, {}); }

void add_row_tokens(const WrittenPosition& row, GameText& game) {
  if (game.fault.empty()) game.fault = row.fault;
  if (!row.remarks.empty()) game.tokens.push_back({Token::Type::comment, game.texts.emplace_back(row.remarks)});
  if (std::ssize(row.line.moves) > Record::max_plies) {
    game.fault = sentence("a line is longer than the limit of {} plies", Record::max_plies);
    return;
  }
  Glyphs glyphs(game.texts.emplace_back(join(row.line.moves) + ' ' + row.result));
  for (skip_separators(glyphs); !glyphs.done(); skip_separators(glyphs)) game.tokens.push_back(scan_token(glyphs));
}

}  // namespace yueqi::vault

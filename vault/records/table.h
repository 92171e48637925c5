// Tables of positions, games or moves, as CSV with commas, semicolons, tabs or bars.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "vault/notation/position_line.h"

namespace yueqi::vault {

// What the heading of a table says.
class Columns {
 public:
  enum class Role : std::uint8_t { other, fen, moves, move, index, id, result, date };
  using Cells = std::vector<std::string>;
  static constexpr std::size_t most_columns = 32768;

  // Nothing unless the line names a column of FENs or of moves.
  static std::optional<Columns> of_heading(std::string_view line);

  // One for each column, or none for a row that is empty, a comment or the heading again. Throws Error.
  Cells cells_of(std::string_view row) const;

  std::size_t size() const { return roles_.size(); }
  Role role(std::size_t column) const { return roles_[column]; }
  // The PGN tag that stands for the column.
  const std::string& tag(std::size_t column) const { return tags_[column]; }
  bool has(Role role) const;
  // Empty if there is no such column.
  std::string_view cell(const Cells& cells, Role role) const;
  // Whether a row is one move, and not a position or a game.
  bool lists_moves() const;
  // From the columns of the FEN, the moves and the id alone. A best move or a line of analysis is not played.
  WrittenPosition position_in(const Cells& cells) const;

 private:
  char separator_ = ',';
  Cells heading_;
  std::vector<Role> roles_;
  std::vector<std::string> tags_;
};

// Takes the next row off the text. A line end in quotes does not end it.
std::string_view take_row(std::string_view& text);

}  // namespace yueqi::vault

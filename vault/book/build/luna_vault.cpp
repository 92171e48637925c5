// Lines of BOARD@RED@BLACK, where each side's moves are run together.
#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "vault/book/build/imports.h"
#include "vault/notation/glyphs.h"
#include "vault/records/formats.h"
#include "vault/records/formats/luna.h"

namespace yueqi::vault {
namespace {

bool is_vault_line(std::string_view line) {
  return std::ranges::count(line, '@') == 2 && std::ranges::count(line.substr(0, line.find('@')), '/') >= 9;
}

std::vector<Entry> read_line(std::string_view line) {
  const auto fields = split(line, '@');
  if (fields.size() != 3) fail("{} is not BOARD@RED@BLACK", quote(line));
  xiangqi::Setup setup = xiangqi::parse_board(trim(fields[0]));
  std::vector<Entry> entries;
  for (const Side side : xiangqi::both_sides) {
    const std::string_view moves = trim(fields[1 + index(side)]);
    if (moves.empty()) continue;
    setup.side_to_move = side;
    const Position position = checked_start(setup).position;
    for (std::size_t at = 0; at < moves.size(); at += 4) {
      const Move move = parse_luna_move(moves.substr(at, 4));
      check_legal(position, move);
      entries.push_back(make_entry(position, move, {.weight = 1}));
    }
  }
  return entries;
}

}  // namespace

bool is_luna_vault(std::string_view text) {
  return has_leading_line(text, [](std::string_view line) { return is_vault_line(folded(line)); });
}

Import read_luna_vault(std::string_view text) {
  constexpr std::size_t most_warnings = 1000;
  Import import;
  bool in_title = true;
  for_each_line(folded(text), [&](std::string_view line, int number) {
    in_title = in_title && line.find('@') == std::string_view::npos;
    if (in_title || trim(line).empty()) return;
    try {
      for (const Entry& entry : read_line(line)) import.contents.entries.push_back(entry);
    } catch (const Error& error) {
      if (import.warnings.size() == most_warnings) fail("more than the limit of {} lines are faulty", most_warnings);
      import.warnings.push_back(sentence("line {} is skipped: {}", number, error));
    }
  });
  return import;
}

}  // namespace yueqi::vault

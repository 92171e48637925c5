// The work behind `yueqi games search`, `duplicates` and `openings`.
#pragma once

#include <cstdint>
#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

#include "tools/collection/typed_line.h"
#include "vault/database/search.h"

namespace yueqi::vault {

// The options as they were typed.
struct GamesSearch {
  static constexpr int page_games = 20;

  std::string file;
  GameQuery query;  // with the conditions that need no reading
  TypedLine line;
  std::optional<std::string> result;
  std::optional<std::string> material;
  std::optional<std::string> since;
  std::optional<std::string> until;

  std::string format;  // list, pgn, moves or json; empty for list
  std::string notation = "iccs";
  bool only_count = false;
  std::optional<int> limit;  // 0 for none; by default a page for a list on a terminal, or if `page` is given
  std::optional<int> page;
  bool to_terminal = false;
};

// Throws Error.
GameQuery query_of(const GamesSearch& search, Notation notation);

// Remarks, such as that there is another page, go to `remarks`, and only for a terminal. Throws Error.
void print_games(const GamesSearch& search, std::ostream& stream, std::ostream& remarks);

// Groups of likely copies: as the rows of a search with an empty line between groups, or as a JSON object for each.
void print_duplicates(const std::string& file, bool as_json, std::ostream& stream);

// Each opening's three names, parted by tabs, with those in the output's language first.
void print_openings(std::ostream& stream);

}  // namespace yueqi::vault

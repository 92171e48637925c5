// Writing game records, always as UTF-8 with LF.
#pragma once

#include <string>

#include "vault/records/losses.h"
#include "vault/records/record.h"

namespace yueqi::vault {

// [Name "value"] and a line feed.
std::string tag_line(std::string_view name, std::string_view value);
// Other xiangqi programs expect h2e2 in PGN as H2-E2.
std::string pgn_iccs(std::string_view move);

// Either game, with its tags, comments, variations and NAGs. Ends with a line feed.
std::string write_pgn(const Record& record, Notation notation = Notation::iccs);
// The characters that write_pgn() replaces.
void add_pgn_losses(const Record& record, Losses& losses);

// The main line as Luna saves it, or with the board before each move. No final line feed, which the app cannot read.
std::string write_luna(const Record& record, bool with_boards);

// "START_FEN moves M1 M2 ...", without a line feed.
std::string write_move_list(const Record& record, Notation notation = Notation::iccs);

}  // namespace yueqi::vault

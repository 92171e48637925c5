// The wording that dialects share.
#pragma once

#include "protocol/session/dialects/dialect.h"

namespace yueqi {

// "id name ..." and "id author ...".
Dialect::Lines identity_lines();
// One line for each of the report's: "info depth D seldepth S [multipv K] score ... nodes N nps N time T pv ...".
Dialect::Lines info_lines(const Report& report, const Options& options, bool numbered,
                          std::string (*score_text)(const Score&));
// "bestmove M [ponder P]".
std::string best_move_line(const Line& line);
// Breaks up words that clients would take for a reply wherever they stand.
std::string masked(std::string_view text, std::initializer_list<std::string_view> words);

// UCCI's scale has a knight near 100, and mate at 10000 less the plies.
std::string ucci_score(const Score& score);
// "cp N" or "mate N".
std::string uci_score(const Score& score);

}  // namespace yueqi

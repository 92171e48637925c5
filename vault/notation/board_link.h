// The web addresses in which sites such as xiangqiai.com, pychess.org and chessdb.cn carry a position.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/sentence.h"

namespace yueqi::vault {

struct BoardLink {
  std::string_view address;  // a part of the text
  std::string position;      // "FEN [moves ...]"; empty if it has none
  Sentence objection;        // if it names another game
  bool site_counts_from_one = false;
};

// The first web address in the text.
std::optional<BoardLink> find_link(std::string_view text);

// "c3c4g6g5" as two moves. Any other word comes back alone.
std::vector<std::string> unglued(const std::string& word);

// Makes the ranks of a link's moves count from 0. The moves themselves tell, or else the site's habit.
void count_ranks_from_zero(std::vector<std::string>& moves, bool site_counts_from_one);

}  // namespace yueqi::vault

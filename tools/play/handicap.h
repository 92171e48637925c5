// Xiangqi's odds games. Red gives the odds, and moves first.
#pragma once

#include <string>
#include <string_view>

namespace yueqi::play {

// Whether the text starts as the Chinese name of a handicap does, with 让 or 讓.
bool names_handicap(std::string_view text);
// The start position of a handicap such as "knight", 让单马 or 單馬. Throws Error, which lists them.
std::string handicap_fen(std::string_view name);

}  // namespace yueqi::play

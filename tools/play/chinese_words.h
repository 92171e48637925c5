// What a player may type in Chinese. Both scripts are understood in every language.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/base/sentence.h"
#include "protocol/games/variant.h"

namespace yueqi::play {

// The names of an English command in one script, the usual one first.
std::vector<std::string_view> chinese_names(std::string_view command, Language language);

// A command's argument in lower case and without full-width forms, and in English if it is a word such as 红方.
std::string plain_word(std::string_view typed);

// parse_variant(), which also takes 象棋 and 跳棋 3.
Variant parse_typed_variant(std::string_view typed);

}  // namespace yueqi::play

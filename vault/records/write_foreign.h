// Writing the formats in which Chinese players share games. Both keep variations and comments. Neither has NAGs or a
// comment before a move, so marks such as !? and those comments join the comment after it.
#pragma once

#include <string>

#include "vault/records/losses.h"

namespace yueqi::vault {

// The bytes of a file in the plain version 1.0.
std::string write_xqf(const Record& record, Losses& losses);

// One block in UTF-8, ending with a line feed. It may be pasted into a web page: no text in it can act as markup.
std::string write_dhtmlxq(const Record& record, Losses& losses);

}  // namespace yueqi::vault

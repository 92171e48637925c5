#pragma once

#include <string>

#include "vault/book/contents.h"

namespace yueqi::vault {

// The bytes of an .obk file. Its scores rank the moves as the engine's own choice does. Throws Error.
std::string write_obk(const Contents& contents);

}  // namespace yueqi::vault

// Writing Binghe's .obk books.
#pragma once

#include <optional>
#include <string>

#include "engine/base/sentence.h"
#include "vault/book/contents.h"

namespace yueqi::vault {

struct Exported {
  std::string bytes;
  Sentences losses;  // what the format had no room for
};

// Its scores rank the moves as the engine's own choice does. Throws Error.
Exported write_obk(const Contents& contents);

// Every row of an .obk or .pfBook as it is, since a vault can hold only those whose positions can be found. Nothing for
// another kind of book. Throws Error.
std::optional<Exported> copy_obk(const std::string& file);

// Whether one of these wrote the file, and no program has changed it since. Throws Error.
bool is_own_obk(const std::string& file);

}  // namespace yueqi::vault

#pragma once

#include "engine/search/report.h"
#include "tools/console/json.h"

namespace yueqi::terminal {

// Sets `score` and, where they apply, `mate` or `tablebase`.
void add_score(Json& json, const Score& score);

}  // namespace yueqi::terminal

// For this folder's sources alone, since the library is slow to compile.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "engine/search/report.h"

namespace yueqi {

using Json = nlohmann::ordered_json;

// On one line. Bytes that are not UTF-8, as in a file's name, become U+FFFD.
inline std::string json_text(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

namespace terminal {
// Sets `score` and, where they apply, `mate` or `tablebase`.
void add_score(Json& json, const Score& score);
}  // namespace terminal

}  // namespace yueqi

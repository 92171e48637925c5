// What the tools' JSON shares. Only sources include this, since the library is slow to compile.
#pragma once

#include <cmath>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

namespace yueqi {

using Json = nlohmann::ordered_json;

// Of every object that a command prints.
constexpr int json_version = 1;

// On one line. Bytes that are not UTF-8, as in a file's name, become U+FFFD.
inline std::string json_text(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

inline Json null_if_empty(std::string_view text) { return text.empty() ? Json() : Json(text); }
inline double to_hundredths(double value) { return std::round(100 * value) / 100; }

}  // namespace yueqi

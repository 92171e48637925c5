// Results as JSON: what scripts read, and what --resume and `match merge` read back.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "tools/match/results.h"

namespace yueqi::match {

constexpr std::string_view results_format = "yueqi-match";
constexpr int results_version = 2;

std::string to_json(const Results& results);
// Whether the text starts as a JSON object does.
bool is_json(std::string_view text);

// These throw Error for text that is damaged, contradicts itself or comes from a later version.
Results parse_results(std::string_view text);
Results load_results(const std::string& file);
// Also throws for shards that do not belong together.
Results load_and_merge(std::span<const std::string> files);

}  // namespace yueqi::match

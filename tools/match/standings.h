// Results in words.
#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "tools/match/results.h"

namespace yueqi::match {

// The full report; each line ends in a newline.
std::string standings(const Results& results);

// One line that fits a narrow terminal, for a match in progress.
std::string status_line(const Results& results, std::optional<std::chrono::seconds> time_left);

}  // namespace yueqi::match

// `yueqi match` and `yueqi match merge`, once their arguments are read. Both print standings, and throw Error.
#pragma once

#include <span>
#include <string>

#include "tools/match/config.h"

namespace yueqi::match {

// With a `report_interval` above 0, also prints the standings after every so many games. Ctrl-C is an Error too.
void match_command(const MatchConfig& config, int report_interval);

// `json_file` may be empty.
void merge_command(std::span<const std::string> files, const std::string& json_file, bool force = false);

}  // namespace yueqi::match

// `yueqi match` and its subcommands, once their arguments are read. They throw Error.
#pragma once

#include <span>
#include <string>

#include "tools/match/config.h"

namespace yueqi::match {

// On standard error.
void warn(const std::string& text);

// With a `report_interval` above 0, also prints the standings after every so many games. Ctrl-C is an Error too.
void match_command(const MatchConfig& config, int report_interval);

// `json_file` may be empty.
void merge_command(std::span<const std::string> files, const std::string& json_file, bool force = false);

// Prints each check that the engine passes, and throws Error at the first that it fails.
void compliance_command(const EngineConfig& given);

}  // namespace yueqi::match

// What a match's files may replace or be added to. Each refusal is an Error, which `force` lifts.
#pragma once

#include <span>
#include <string>

#include "tools/match/results.h"

namespace yueqi::match {

// Needs no engine, so it comes first.
void check_outputs(const MatchConfig& config);
void check_result_file(const std::string& file, std::span<const std::string> inputs, bool force);

// Refuses to let a new match, of which `planned` is the empty result, replace anything but a finished run of itself.
void protect_from_new_match(const std::string& file, const Results& planned);
// Refuses to let `merged` replace a result whose games it lacks.
void protect_from_merge(const std::string& file, const Results& merged);

}  // namespace yueqi::match

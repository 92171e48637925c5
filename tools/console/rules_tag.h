// The PGN tag that holds a game's rule options. The repetition rule has a tag of its own.
#pragma once

#include <string>
#include <string_view>

#include "protocol/games/variant.h"

namespace yueqi {

constexpr std::string_view rules_tag = "YueqiRules";

// The options that are not the usual ones, such as "long-hops=true move-limit=80". Empty if there is none.
std::string rules_tag_value(const Variant& variant, const RuleSettings& rules);

// The same for a person, as a line in the language of standard output, or nothing.
std::string rules_line(const Variant& variant, const RuleSettings& rules);
// Throws Error if the variant is xiangqi and the rules are for checkers.
void check_house_rules(const Variant& variant, const RuleSettings& rules);
// Throws Error for an option that this release lacks.
RuleSettings parse_rules_tag(std::string_view value);

}  // namespace yueqi

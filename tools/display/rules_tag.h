// A game's rule options as its PGN tag has them, and in words. The repetition rule has a tag of its own.
#pragma once

#include <string>
#include <string_view>

#include "protocol/games/variant.h"
#include "vault/records/record_rules.h"

namespace yueqi {

// The options that a reader must be told, such as "long-hops=true move-limit=80". Empty if there is none.
std::string rules_tag_value(const Variant& variant, const RuleSettings& rules);
// Names the game's rules in its tags. Returns whether any tag was needed.
bool set_rule_tags(vault::Record& game);

// The options that are not the rule set's own, as a line in the language of standard output, or nothing.
std::string rules_line(const Variant& variant, const RuleSettings& rules);
// Throws Error if the variant is xiangqi and the rules are for checkers.
void check_house_rules(const Variant& variant, const RuleSettings& rules);

}  // namespace yueqi

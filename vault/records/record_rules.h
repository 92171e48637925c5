// The rules that a record's tags name.
#pragma once

#include <optional>
#include <string_view>

#include "vault/records/record.h"

namespace yueqi::vault {

// The tag that holds a rule set other than the Asian one, by the name that --repetition-rule takes.
constexpr std::string_view repetition_rule_tag = "RepetitionRule";
// The tag that holds the other rule options, such as "long-hops=true move-limit=80".
constexpr std::string_view rules_tag = "YueqiRules";
// The tags that hold the version of a saved game, and of a puzzle.
constexpr std::string_view saved_format_tag = "YueqiFormat";
constexpr std::string_view puzzle_format_tag = "YueqiPuzzle";
// Of an exported repertoire: red, black or both.
constexpr std::string_view repertoire_tag = "Repertoire";

// In what Yueqi writes, a no-capture limit that is not named is this one, whatever the rule set.
constexpr int unwritten_no_capture_plies = 100;

// Gives rules that Yueqi wrote their limit, which stays unset where it is the rule set's own.
void settle_written_limit(RuleSettings& rules);
// Puts what the user's flags say in place of a stored game's own rules.
void override_rules(RuleSettings& rules, std::optional<RepetitionRule> repetition, std::optional<int> no_capture_plies);

// These throw Error for a rule or a format that this release lacks.
RepetitionRule parse_repetition_rule(std::string_view name);
RuleSettings parse_rules_tag(std::string_view value);
// `house_rules` hold unless the record names rules or is a saved game, which names any that are not the usual ones.
RuleSettings rules_of(const Record& record, const RuleSettings& house_rules = {});

}  // namespace yueqi::vault

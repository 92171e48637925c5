#include "tools/notes/record_rules.h"

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "tools/console/rules_tag.h"
#include "vault/records/main_line.h"
#include "vault/records/pgn_writer.h"

namespace yueqi {

bool states_its_rules(const vault::Record& record) {
  return !record.tag(rules_tag).empty() || !record.tag(vault::saved_format_tag).empty();
}

RuleSettings rules_of(const vault::Record& record, const RuleSettings& house_rules) {
  // Format 2 adds the rules. A game with the usual ones is written in format 1, which every release opens.
  constexpr int newest_format = 2;
  const std::string_view version = record.tag(vault::saved_format_tag);
  const std::int64_t format = version.empty() ? 1 : parse_integer(version).value_or(0);
  if (format < 1 || format > newest_format) {
    fail("it was saved in format {}, and this release reads formats up to {}", quote(version), newest_format);
  }
  RuleSettings rules = states_its_rules(record) ? parse_rules_tag(record.tag(rules_tag)) : house_rules;
  rules.repetition = vault::tagged_repetition_rule(record).value_or(rules.repetition);
  return rules;
}

}  // namespace yueqi

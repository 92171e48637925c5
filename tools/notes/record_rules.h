// The rules under which a record was played.
#pragma once

#include "protocol/api/settings.h"
#include "vault/records/record.h"

namespace yueqi {

// Whether its tags settle them: it names rules, or is a saved game, which names any that are not the usual ones.
bool states_its_rules(const vault::Record& record);

// Its own, or else `house_rules`. Throws Error for a format or a rule that this release lacks.
RuleSettings rules_of(const vault::Record& record, const RuleSettings& house_rules = {});

}  // namespace yueqi

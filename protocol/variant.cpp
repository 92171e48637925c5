#include "protocol/variant.h"

#include "engine/core/error.h"
#include "engine/core/text.h"
#include "protocol/xiangqi_referee.h"

namespace yueqi {

Variant parse_variant(std::string_view text) {
  if (lower_case(trim(text)) != "xiangqi") fail("unknown variant {}: the games are xiangqi", quote(text));
  return {};
}

std::unique_ptr<Referee> make_referee(const Variant& /*variant*/, const RuleSettings& rules) {
  return std::make_unique<XiangqiReferee>(rules);
}

}  // namespace yueqi

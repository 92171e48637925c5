#include "tools/train/knobs.h"

#include <algorithm>

#include "engine/core/error.h"
#include "engine/core/text.h"

namespace yueqi::training {

xiangqi::Parameters varied_parameters(std::span<const std::string> changes) {
  xiangqi::Parameters parameters;
  for (const std::string& change : changes) {
    const auto parts = split(change, '=');
    const auto* knob = std::ranges::find(knobs, parts[0], &Knob::name);
    if (parts.size() != 2 || knob == knobs.end()) {
      fail("{} is not NAME=VALUE with a name from engine/xiangqi/search/parameters.inc", quote(change));
    }
    parameters.*knob->member = parse_in_range(parts[1], knob->least(), knob->most(), knob->name);
  }
  return parameters;
}

}  // namespace yueqi::training

#include "tools/train/xiangqi/tunable_parameters.h"

#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/text.h"

namespace yueqi::training {

xiangqi::Parameters varied_parameters(std::span<const std::string> changes) {
  xiangqi::Parameters parameters;
  for (const std::string& change : changes) {
    const auto parts = split(change, '=');
    // The first is the name that release 0.3.0 knew.
    const auto* tunable = std::ranges::find(tunable_parameters, parts[0] == "unhashed_depth" ? "iir_depth" : parts[0],
                                            &TunableParameter::name);
    if (parts.size() != 2 || tunable == tunable_parameters.end()) {
      fail("{} is not NAME=VALUE with a name from engine/xiangqi/search/parameters.inc", quote(change));
    }
    parameters.*tunable->member = parse_in_range(parts[1], tunable->least(), tunable->most(), tunable->name);
  }
  return parameters;
}

}  // namespace yueqi::training

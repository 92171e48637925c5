#include "engine/core/version.h"

namespace yueqi {

std::string_view version() { return YUEQI_VERSION; }

}  // namespace yueqi

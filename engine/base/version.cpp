#include "engine/base/version.h"

namespace yueqi {

std::string_view version() { return YUEQI_VERSION; }

}  // namespace yueqi

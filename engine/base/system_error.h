#pragma once

#include <system_error>

#include "engine/base/sentence.h"

namespace yueqi {

// The system's own message, which is translated if the failure is a common one.
Sentence cause_of(const std::error_code& error);
// The same for a value of errno.
inline Sentence cause_of(int number) { return cause_of({number, std::generic_category()}); }

}  // namespace yueqi

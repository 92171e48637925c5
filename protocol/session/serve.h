#pragma once

#include <istream>
#include <ostream>

namespace yueqi {

// Speaks the protocol until `quit` or the end of the input.
void serve(std::istream& input, std::ostream& output, bool ranks_from_one = false);

}  // namespace yueqi

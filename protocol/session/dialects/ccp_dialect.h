// CCP, the protocol of the CCERL benchmark for Chinese checkers. Cells are numbered 0 to 120 by rows, a move is its
// landings joined by hyphens, and players 0 and 1 are armies 1 and 4.
#pragma once

#include <memory>

#include "protocol/session/dialects/dialect.h"

namespace yueqi {

std::shared_ptr<const Dialect> make_ccp_dialect();

}  // namespace yueqi

#pragma once

#include "engine/base/sentence.h"
#include "engine/checkers/rules/outcome.h"

namespace yueqi::checkers {

// What describe() says, in any language.
Sentence ruling(const Outcome& outcome, const Game& game);

}  // namespace yueqi::checkers

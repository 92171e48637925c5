#include "engine/xiangqi/classic/classic_weights.h"

namespace yueqi::xiangqi {

constinit const Weights classic_weights{{
#include "engine/xiangqi/classic/classic_weights.inc"
}};

}  // namespace yueqi::xiangqi

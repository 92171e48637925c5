#include "engine/base/thread_pool.h"

namespace yueqi {

void spread_thread(int /*index*/, int /*count*/) {}

}  // namespace yueqi

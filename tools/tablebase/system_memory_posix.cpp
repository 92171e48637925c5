#include <unistd.h>

#include "tools/tablebase/system_memory.h"

namespace yueqi::xiangqi::tablebase {

double physical_memory() {
  const long pages = sysconf(_SC_PHYS_PAGES);
  return pages > 0 ? static_cast<double>(pages) * static_cast<double>(sysconf(_SC_PAGESIZE)) : 0;
}

}  // namespace yueqi::xiangqi::tablebase

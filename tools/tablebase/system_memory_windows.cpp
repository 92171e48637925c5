#include <windows.h>

#include "tools/tablebase/system_memory.h"

namespace yueqi::xiangqi::tablebase {

double physical_memory() {
  MEMORYSTATUSEX status{};
  status.dwLength = sizeof status;
  return GlobalMemoryStatusEx(&status) != 0 ? static_cast<double>(status.ullTotalPhys) : 0;
}

}  // namespace yueqi::xiangqi::tablebase

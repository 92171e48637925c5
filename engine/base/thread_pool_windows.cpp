#include <windows.h>

#include "engine/base/thread_pool.h"

namespace yueqi {

// Before Windows 11, a process keeps to one group of at most 64 processors unless it moves its threads itself. The
// threads fill the group that they start in, and then the others in turn.
void spread_thread(int index, int count) {
  const WORD groups = GetActiveProcessorGroupCount();
  GROUP_AFFINITY affinity{};
  if (groups < 2 || GetThreadGroupAffinity(GetCurrentThread(), &affinity) == 0) return;
  if (static_cast<DWORD>(count) <= GetActiveProcessorCount(affinity.Group)) return;
  DWORD place = index % GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
  while (place >= GetActiveProcessorCount(affinity.Group)) {
    place -= GetActiveProcessorCount(affinity.Group);
    affinity.Group = (affinity.Group + 1) % groups;
  }
  affinity.Mask = ~KAFFINITY{0} >> (8 * sizeof(KAFFINITY) - GetActiveProcessorCount(affinity.Group));
  SetThreadGroupAffinity(GetCurrentThread(), &affinity, nullptr);
}

}  // namespace yueqi

#include <windows.h>

#include "engine/search/table_memory.h"

namespace yueqi {
namespace {

// An account has this right only if the policy "Lock pages in memory" names it, and a process must then turn it on.
bool enable_large_pages() {
  HANDLE token = nullptr;
  if (OpenProcessToken(GetCurrentProcess(), TOKEN_ADJUST_PRIVILEGES, &token) == 0) return false;
  TOKEN_PRIVILEGES wanted{1, {{{}, SE_PRIVILEGE_ENABLED}}};
  // The second call succeeds even without the right, and says so only in the last error.
  const bool enabled = LookupPrivilegeValueW(nullptr, L"SeLockMemoryPrivilege", &wanted.Privileges[0].Luid) != 0 &&
                       AdjustTokenPrivileges(token, FALSE, &wanted, 0, nullptr, nullptr) != 0 &&
                       GetLastError() == ERROR_SUCCESS;
  CloseHandle(token);
  return enabled;
}

}  // namespace

TableMemory allocate_table(std::size_t bytes) {
  static const std::size_t large_page = enable_large_pages() ? GetLargePageMinimum() : 0;
  void* memory = nullptr;
  if (large_page != 0) {
    const std::size_t whole_pages = (bytes + large_page - 1) / large_page * large_page;
    memory = VirtualAlloc(nullptr, whole_pages, MEM_RESERVE | MEM_COMMIT | MEM_LARGE_PAGES, PAGE_READWRITE);
  }
  // Large pages must be contiguous, so they run out long before memory does.
  if (memory == nullptr) memory = VirtualAlloc(nullptr, bytes, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
  if (memory == nullptr) return nullptr;
  return {memory, [](void* start) { VirtualFree(start, 0, MEM_RELEASE); }};
}

}  // namespace yueqi

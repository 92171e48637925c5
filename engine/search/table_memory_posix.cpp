#include <sys/mman.h>

#include <cstdlib>
#include <memory>

#include "engine/search/table_memory.h"

namespace yueqi {

TableMemory allocate_table(std::size_t bytes) {
  constexpr std::size_t huge_page = std::size_t{2} << 20;
  std::size_t space = bytes + huge_page;
  // calloc hands out untouched zero pages, so it takes no time.
  void* memory = std::calloc(space, 1);
  if (memory == nullptr) return nullptr;
  TableMemory whole(memory, std::free);
  std::align(huge_page, bytes, memory, space);
#ifdef __linux__
  madvise(memory, bytes, MADV_HUGEPAGE);
#endif
  return {std::move(whole), memory};
}

}  // namespace yueqi

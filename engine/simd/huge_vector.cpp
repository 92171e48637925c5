#include "engine/simd/huge_vector.h"

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace yueqi {
namespace {

constexpr std::size_t huge_page = 2 << 20;

std::size_t alignment_for(std::size_t bytes) { return bytes >= huge_page / 2 ? huge_page : 64; }

}  // namespace

void* allocate_huge(std::size_t bytes) {
  const std::size_t alignment = alignment_for(bytes);
  const std::size_t size = (bytes + alignment - 1) / alignment * alignment;
  void* memory = ::operator new (size, std::align_val_t{alignment});
#ifdef __linux__
  if (alignment == huge_page) madvise(memory, size, MADV_HUGEPAGE);
#endif
  return memory;
}

void release_huge(void* memory, std::size_t bytes) {
  ::operator delete (memory, std::align_val_t{alignment_for(bytes)});
}

}  // namespace yueqi

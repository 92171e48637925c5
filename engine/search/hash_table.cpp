#include "engine/search/hash_table.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>

#ifdef __linux__
#include <sys/mman.h>
#endif

#include "engine/base/error.h"

namespace yueqi {

static_assert(sizeof(HashEntry) == sizeof(std::uint64_t));

void HashTable::Release::operator()(void* memory) const { std::free(memory); }

void HashTable::resize(std::size_t megabytes) {
  constexpr std::size_t huge_page = std::size_t{2} << 20;
  // bucket() indexes with 32 bits, and the count of bytes must not wrap.
  constexpr std::size_t most_megabytes = std::min<std::size_t>(131072, (SIZE_MAX - huge_page) >> 20);
  const std::size_t bytes = std::max<std::size_t>(megabytes, 1) << 20;
  std::size_t space = bytes + huge_page;
  // calloc hands out untouched zero pages, so even a large table is ready at once.
  void* memory = megabytes <= most_megabytes ? std::calloc(space, 1) : nullptr;
  if (memory == nullptr) fail("cannot allocate a hash table of {} MB", megabytes);
  memory_.reset(memory);
  buckets_ = static_cast<Bucket*>(std::align(huge_page, bytes, memory, space));
  count_ = bytes / sizeof(Bucket);
  age_ = 0;
  used_ = false;
#ifdef __linux__
  madvise(buckets_, bytes, MADV_HUGEPAGE);
#endif
}

void HashTable::clear() {
  if (used_) std::memset(static_cast<void*>(buckets_), 0, count_ * sizeof(Bucket));
  age_ = 0;
  used_ = false;
}

int HashTable::fill() const {
  int written = 0;
  for (int index = 0; index < 1000; ++index) {
    const std::uint64_t data = buckets_[index].data[index % slots].load(relaxed);
    written += data != 0 && std::bit_cast<HashEntry>(data).age == age_;
  }
  return written;
}

}  // namespace yueqi

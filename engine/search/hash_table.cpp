#include "engine/search/hash_table.h"

#include <algorithm>
#include <cstring>

#include "engine/base/error.h"

namespace yueqi {

static_assert(sizeof(HashEntry) == sizeof(std::uint64_t));

void HashTable::resize(std::size_t megabytes) {
  // bucket() indexes with 32 bits, and the count of bytes must not wrap.
  constexpr std::size_t most_megabytes = std::min<std::size_t>(131072, (SIZE_MAX >> 20) - 4);
  const std::size_t bytes = std::max<std::size_t>(megabytes, 1) << 20;
  TableMemory memory = megabytes <= most_megabytes ? allocate_table(bytes) : nullptr;
  if (memory == nullptr) fail("cannot allocate a hash table of {} MB", megabytes);
  memory_ = std::move(memory);
  buckets_ = static_cast<Bucket*>(memory_.get());
  count_ = bytes / sizeof(Bucket);
  age_ = 0;
  state_ = State::untouched;
}

void HashTable::clear(ThreadPool& pool) {
  age_ = 0;
  if (std::exchange(state_, State::ready) == State::ready) return;
  // Large parts, since memset() goes round the cache only for a block that would not fit in it.
  const std::uint64_t per_part = std::max<std::uint64_t>((16 << 20) / sizeof(Bucket), count_ / pool.size() + 1);
  std::atomic<std::uint64_t> next = 0;
  pool.lead([&](int thread) {
    if (thread == 0 && count_ > per_part) pool.recruit();
    for (std::uint64_t first = 0; (first = next.fetch_add(per_part)) < count_;)
      std::memset(static_cast<void*>(buckets_ + first), 0, std::min(per_part, count_ - first) * sizeof(Bucket));
  });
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

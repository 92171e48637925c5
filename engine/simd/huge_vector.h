#pragma once

#include <cstddef>
#include <new>
#include <vector>

namespace yueqi {

// Starts on a cache line. A block of a megabyte or more also asks for huge pages, where the system has them.
void* allocate_huge(std::size_t bytes);
void release_huge(void* memory, std::size_t bytes);

template <typename Value>
struct HugePageAllocator {
  using value_type = Value;

  HugePageAllocator() = default;
  template <typename Other>
  explicit HugePageAllocator(const HugePageAllocator<Other>& /*other*/) {}

  Value* allocate(std::size_t count) { return static_cast<Value*>(allocate_huge(count * sizeof(Value))); }
  void deallocate(Value* values, std::size_t count) { release_huge(values, count * sizeof(Value)); }
  bool operator==(const HugePageAllocator&) const = default;
};

// For large tables that are read all over.
template <typename Value>
using HugeVector = std::vector<Value, HugePageAllocator<Value>>;

}  // namespace yueqi

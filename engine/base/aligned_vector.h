#pragma once

#include <cstddef>
#include <new>
#include <vector>

namespace yueqi {

template <typename Value>
struct CacheLineAllocator {
  using value_type = Value;
  static constexpr std::align_val_t alignment{64};

  CacheLineAllocator() = default;
  template <typename Other>
  explicit CacheLineAllocator(const CacheLineAllocator<Other>& /*other*/) {}

  Value* allocate(std::size_t count) { return static_cast<Value*>(::operator new(count * sizeof(Value), alignment)); }
  void deallocate(Value* values, std::size_t /*count*/) { ::operator delete(values, alignment); }
  bool operator==(const CacheLineAllocator&) const = default;
};

// Starts on a cache line, so that vector loads do not straddle two.
template <typename Value>
using AlignedVector = std::vector<Value, CacheLineAllocator<Value>>;

}  // namespace yueqi

#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>

#include "engine/base/thread_pool.h"

namespace yueqi::xiangqi::tablebase {

// Calls work(begin, end) for each run of `chunk` numbers below `count`, on all threads.
template <typename Work>
void for_each_chunk(ThreadPool& pool, std::uint64_t count, std::uint64_t chunk, const Work& work) {
  std::atomic<std::uint64_t> next = 0;
  const auto take_chunks = [&](int /*thread*/) {
    for (std::uint64_t begin = next.fetch_add(chunk); begin < count; begin = next.fetch_add(chunk)) {
      work(begin, std::min(count, begin + chunk));
    }
  };
  count <= chunk ? take_chunks(0) : pool.run(take_chunks);
}

// Threads share no word of a bit set by row.
constexpr std::uint64_t rows_per_chunk = 1024;

template <typename Work>
void for_each_row(ThreadPool& pool, std::uint64_t rows, const Work& work) {
  for_each_chunk(pool, rows, rows_per_chunk, [&](std::uint64_t begin, std::uint64_t end) {
    for (std::uint64_t row = begin; row < end; ++row) work(row);
  });
}

template <typename Number>
void raise_to(std::atomic<Number>& most, Number value) {
  for (Number old = most.load(std::memory_order_relaxed); old < value && !most.compare_exchange_weak(old, value);) {
  }
}

}  // namespace yueqi::xiangqi::tablebase

#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstdint>

#include "engine/base/thread_pool.h"
#include "engine/search/table_memory.h"

namespace yueqi {

enum class Bound : std::uint8_t { none, upper, lower, exact };

// The move is a game's own 16-bit code, 0 for none. Check it before playing it: keys collide, and threads race.
struct HashEntry {
  std::uint16_t move;
  std::int16_t score;
  std::int16_t eval;
  std::uint8_t depth;
  Bound bound : 2;
  std::uint8_t was_pv : 1;
  std::uint8_t age : 5;  // set by the table

  // False for the entry of zeros, which stands for none.
  explicit operator bool() const { return std::bit_cast<std::uint64_t>(*this) != 0; }

  // Whether the stored score settles on which side of `threshold` the true one lies.
  bool decides(int value, int threshold) const {
    return bound == Bound::exact || bound == (value >= threshold ? Bound::lower : Bound::upper);
  }
};

// The transposition table that all threads of a search share, without locks.
class HashTable {
 public:
  explicit HashTable(std::size_t megabytes) { resize(megabytes); }

  // Empties the table. Throws Error, and keeps the old table, if the memory is not to be had.
  void resize(std::size_t megabytes);
  std::size_t megabytes() const { return count_ * sizeof(Bucket) >> 20; }
  // Empties the table on all of the pool's threads. That also makes the system supply a new table's pages, for which
  // the first search would otherwise wait.
  void clear(ThreadPool& pool);
  bool is_empty() const { return state_ != State::used; }
  void new_search() {
    age_ = (age_ + 1) & age_mask;
    state_ = State::used;
  }
  // The thousandths of the table that the current search has written.
  int fill() const;

  void prefetch(std::uint64_t key) const { __builtin_prefetch(&bucket(key)); }

  HashEntry find(std::uint64_t key) const {
    const Bucket& place = bucket(key);
    for (int slot = 0; slot < slots; ++slot) {
      if (place.checks[slot].load(relaxed) != check(key)) continue;
      if (const std::uint64_t data = place.data[slot].load(relaxed)) return std::bit_cast<HashEntry>(data);
    }
    return {};
  }

  void store(std::uint64_t key, HashEntry entry) {
    Bucket& place = bucket(key);
    int victim = 0;
    int least_worth = INT32_MAX;
    for (int slot = 0; slot < slots; ++slot) {
      const auto old = std::bit_cast<HashEntry>(place.data[slot].load(relaxed));
      if (place.checks[slot].load(relaxed) == check(key)) {
        if (entry.move == 0) entry.move = old.move;
        // A much deeper result from this search is worth more than a fresh bound.
        if (entry.bound != Bound::exact && old.age == age_ && entry.depth + 3 + 2 * entry.was_pv < old.depth) return;
        victim = slot;
        break;
      }
      const int worth = old.depth - 4 * ((age_ - old.age) & age_mask);
      if (worth < least_worth) {
        least_worth = worth;
        victim = slot;
      }
    }
    entry.age = age_;
    place.checks[victim].store(check(key), relaxed);
    place.data[victim].store(std::bit_cast<std::uint64_t>(entry), relaxed);
  }

 private:
  static constexpr int slots = 3;
  static constexpr int age_mask = 31;
  static constexpr auto relaxed = std::memory_order_relaxed;

  struct alignas(32) Bucket {
    std::array<std::atomic<std::uint64_t>, slots> data;
    std::array<std::atomic<std::uint16_t>, slots> checks;
  };
  enum class State : std::uint8_t { untouched, ready, used };

  static std::uint16_t check(std::uint64_t key) { return static_cast<std::uint16_t>(key); }
  Bucket& bucket(std::uint64_t key) const { return buckets_[(key >> 32) * count_ >> 32]; }

  TableMemory memory_;
  Bucket* buckets_ = nullptr;
  std::uint64_t count_ = 0;
  std::uint8_t age_ = 0;
  State state_ = State::untouched;
};

}  // namespace yueqi

#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "engine/xiangqi/tablebase/table.h"

namespace yueqi::xiangqi::tablebase {

// Decompressed blocks, shared between threads. It takes its memory as it fills, and must not outlive its tables.
class BlockCache {
 public:
  explicit BlockCache(std::size_t bytes);
  ~BlockCache();

  // Fills `codes` from the spot on, within its row. False if the block is damaged or memory has run out.
  bool read(const Table& table, Metric metric, Side side, const Spot& spot, std::span<Code> codes) const noexcept;

  std::optional<Code> read(const Table& table, Metric metric, Side side, const Spot& spot) const noexcept {
    Code code = 0;
    return read(table, metric, side, spot, {&code, 1}) ? std::optional(code) : std::nullopt;
  }

 private:
  struct Slot;
  struct Bucket;
  struct Unpacker;

  bool fill(Slot& slot, const Table& table, std::uint64_t block, std::size_t size, std::size_t bucket) const noexcept;

  std::size_t bucket_count_;
  std::unique_ptr<Bucket[]> buckets_;
  std::unique_ptr<Unpacker[]> unpackers_;
};

}  // namespace yueqi::xiangqi::tablebase

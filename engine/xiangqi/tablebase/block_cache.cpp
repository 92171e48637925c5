#include "engine/xiangqi/tablebase/block_cache.h"

#include <zstd.h>

#include <algorithm>
#include <mutex>
#include <new>

namespace yueqi::xiangqi::tablebase {
namespace {

constexpr std::size_t slots_per_bucket = 4;
constexpr std::size_t unpacker_count = 32;

}  // namespace

struct BlockCache::Slot {
  const Table* table = nullptr;
  std::uint64_t block = 0;
  std::uint64_t used_at = 0;
  std::optional<std::uint8_t> only_value;
  std::unique_ptr<std::uint8_t[]> bytes;
};

struct BlockCache::Bucket {
  std::mutex mutex;
  std::uint64_t clock = 0;
  std::array<Slot, slots_per_bucket> slots;
};

struct BlockCache::Unpacker {
  std::mutex mutex;
  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context{nullptr, ZSTD_freeDCtx};
};

BlockCache::BlockCache(std::size_t bytes)
    : bucket_count_(std::max<std::size_t>(1, bytes / (slots_per_bucket * largest_block))),
      buckets_(std::make_unique<Bucket[]>(bucket_count_)),
      unpackers_(std::make_unique<Unpacker[]>(unpacker_count)) {}

BlockCache::~BlockCache() = default;

bool BlockCache::read(const Table& table, Metric metric, Side side, const Spot& spot,
                      std::span<Code> codes) const noexcept {
  const Layout& layout = table.layout();
  const std::uint64_t first_row = spot.row - spot.row % rows_per_block;
  const std::size_t size = std::min(rows_per_block, layout.rows() - first_row) * layout.width();
  const std::size_t offset = (spot.row - first_row) * layout.width() + spot.slot;

  for (int byte = 0; byte <= table.header().wide[static_cast<int>(metric)]; ++byte) {
    const std::uint64_t block =
        table.header().plane(metric, side, byte) * blocks_per_plane(layout.rows()) + spot.row / rows_per_block;
    const std::uint64_t hash = (block + (std::uint64_t{layout.material().code()} << 24)) * 0x9E3779B97F4A7C15;
    const std::size_t number = (hash >> 32) * bucket_count_ >> 32;
    Bucket& bucket = buckets_[number];

    const std::lock_guard lock(bucket.mutex);
    auto slot =
        std::ranges::find_if(bucket.slots, [&](const Slot& s) { return s.table == &table && s.block == block; });
    if (slot == bucket.slots.end()) {
      slot = std::ranges::min_element(bucket.slots, {}, &Slot::used_at);
      if (!fill(*slot, table, block, size, number)) return false;
    }
    slot->used_at = ++bucket.clock;
    for (std::size_t at = 0; at < codes.size(); ++at) {
      const std::uint8_t value = slot->only_value ? *slot->only_value : slot->bytes[offset + at];
      codes[at] = byte == 0 ? value : codes[at] | value << 8;
    }
  }
  return true;
}

bool BlockCache::fill(Slot& slot, const Table& table, std::uint64_t block, std::size_t size,
                      std::size_t bucket) const noexcept {
  Table::Buffer buffer;
  const std::string_view packed = table.block(block, buffer);
  if (packed.empty()) return false;
  slot.table = nullptr;
  slot.only_value.reset();
  if (packed.size() == 1) {
    slot.only_value = packed[0];
  } else {
    Unpacker& unpacker = unpackers_[bucket % unpacker_count];
    const std::lock_guard lock(unpacker.mutex);
    if (!unpacker.context) unpacker.context.reset(ZSTD_createDCtx());
    if (!slot.bytes) slot.bytes.reset(new (std::nothrow) std::uint8_t[largest_block]);
    if (!unpacker.context || !slot.bytes) return false;
    if (ZSTD_decompressDCtx(unpacker.context.get(), slot.bytes.get(), size, packed.data(), packed.size()) != size) {
      table.mark_damaged(block);
      return false;
    }
  }
  slot.table = &table;
  slot.block = block;
  return true;
}

}  // namespace yueqi::xiangqi::tablebase

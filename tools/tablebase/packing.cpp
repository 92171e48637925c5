#include "tools/tablebase/packing.h"

#include <zstd.h>

#include <cstring>
#include <memory>

#include "engine/base/error.h"
#include "tools/tablebase/census.h"

namespace yueqi::xiangqi::tablebase {
namespace {

constexpr int compression_level = 6;
constexpr std::uint64_t blocks_per_chunk = 16;

// By eight bits, the eight bytes that are all ones where those are set.
constexpr auto byte_masks = [] {
  std::array<std::uint64_t, 256> masks{};
  for (int bits = 0; bits < 256; ++bits) {
    for (int at = 0; at < 8; ++at) masks[bits] |= (bits >> at & 1) * (std::uint64_t{255} << 8 * at);
  }
  return masks;
}();

// Bit n of the result stands for slot n.
Points by_slot(const Rows& rows, Points points) {
  if (rows.layout().runner() != Kind::pawn) return points;
  Points slots = points >> 45 << slot_of(Kind::pawn, 45);
  for_each_point(points & rows.board() & ~far_half, [&](int point) { slots |= only(rows.slot(point)); });
  return slots;
}

// Nobody reads an illegal position, or a draw's distance to conversion. They repeat the row before, which costs least.
void fill_block(const Retrograde& known, Metric metric, Side side, int byte, std::uint64_t block,
                std::vector<std::uint8_t>& bytes) {
  const Layout& layout = known.rows().layout();
  const std::uint64_t first = block * rows_per_block;
  const std::uint64_t count = std::min(rows_per_block, layout.rows() - first);
  const int width = layout.width();
  std::array<std::uint64_t, (point_count + 7) / 8> words{};
  bytes.resize(count * width + Codes::padding);
  for (std::uint64_t row = first; row < first + count; ++row) {
    const Points probed = probed_points(known.rows(), layout.men_in(row), side);
    const Points open = known.open(side, row);
    Points kept = by_slot(known.rows(), probed & ~open);
    Points changed = metric == Metric::mate ? by_slot(known.rows(), probed) : kept;
    for (int at = 0; 8 * at < width; ++at, kept >>= 8, changed >>= 8) {
      std::uint64_t word = 0;
      std::memcpy(&word, known.codes(side).bytes(row, byte) + 8 * at, sizeof word);
      words[at] = (words[at] & ~byte_masks[low_half(changed) & 255]) | (word & byte_masks[low_half(kept) & 255]);
      std::memcpy(&bytes[(row - first) * width + 8 * at], &words[at], sizeof word);
    }
  }
  bytes.resize(count * width);
}

}  // namespace

std::vector<Spill::Ticket> pack_planes(const Retrograde& known, Metric metric, Spill& spill) {
  const std::uint64_t per_plane = blocks_per_plane(known.rows().layout().rows());
  std::vector<Spill::Ticket> blocks(per_plane * (known.codes(Side::red).is_wide() ? 4 : 2));
  for_each_chunk(known.pool(), blocks.size(), blocks_per_chunk, [&](std::uint64_t begin, std::uint64_t end) {
    const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
    if (!context) throw std::bad_alloc();
    std::vector<std::uint8_t> bytes;
    std::string packed(ZSTD_compressBound(largest_block), '\0');
    for (std::uint64_t number = begin; number < end; ++number) {
      const std::uint64_t plane = number / per_plane;
      const Side side = both_sides[plane % 2];
      fill_block(known, metric, side, static_cast<int>(plane / 2), number % per_plane, bytes);
      if (std::equal(bytes.begin() + 1, bytes.end(), bytes.begin())) {
        blocks[number] = spill.put(std::string(1, static_cast<char>(bytes[0])));
        continue;
      }
      const std::size_t size =
          ZSTD_compressCCtx(context.get(), packed.data(), packed.size(), bytes.data(), bytes.size(), compression_level);
      if (ZSTD_isError(size) != 0) fail("cannot compress a block: {}", ZSTD_getErrorName(size));
      blocks[number] = spill.put({packed.data(), size});
    }
  });
  return blocks;
}

}  // namespace yueqi::xiangqi::tablebase

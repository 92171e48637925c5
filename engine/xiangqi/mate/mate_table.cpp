#include "engine/xiangqi/mate/mate_table.h"

#include <algorithm>
#include <cstdlib>

#include "engine/base/error.h"

namespace yueqi::xiangqi {

void MateTable::Release::operator()(Bucket* memory) const { std::free(memory); }

MateTable::MateTable(std::size_t bytes)
    : count_(std::clamp<std::uint64_t>(bytes / sizeof(Bucket), 1, UINT32_MAX)),
      buckets_(static_cast<Bucket*>(std::calloc(count_, sizeof(Bucket)))) {
  if (!buckets_) fail("cannot allocate {} MB for the mate solver", bytes >> 20);
}

MateEntry& MateTable::claim(std::uint64_t key) {
  // A proof is needed again when the line is read out.
  const auto worth = [](const MateEntry& entry) { return entry.work * (entry.mate_plies == any_plies ? 1 : 4); };
  Bucket& place = bucket(key);
  MateEntry* victim = place.data();
  for (MateEntry& entry : place) {
    if (entry.work != 0 && entry.key == key) return entry;
    if (worth(entry) < worth(*victim)) victim = &entry;
  }
  return *victim = {key, 0, 0, 1, 0, 0, any_plies, 0};
}

}  // namespace yueqi::xiangqi

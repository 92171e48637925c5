#include "tools/tablebase/census.h"

#include <mutex>

namespace yueqi::xiangqi::tablebase {
namespace {

Points reachable_points(const Men& men, Kind runner) {
  std::array<Points, 2> taken_files{};
  for (const Man& man : men) {
    if (man.kind != Kind::pawn || has(far_half, point_for(man.side, man.point))) continue;
    const Points file = on_files(1) << man.point % file_count;
    if ((taken_files[index(man.side)] & file) != 0) return 0;
    taken_files[index(man.side)] |= file;
  }
  return runner == Kind::pawn ? far_half | ~taken_files[index(Side::red)] : whole_board;
}

}  // namespace

Points probed_points(const Rows& rows, const Men& men, Side side) {
  const Kind runner = rows.layout().runner();
  const Points occupied = occupied_by(men);
  if (size_of(occupied) != men.size()) return 0;
  Points points = rows.board() & ~occupied & ~Geometry::get().checks(men, occupied, ~side, runner);
  for (const Man& man : men) {
    if (man.side == Side::red && man.kind == runner) points &= ~(only(man.point) - 1);
  }
  return points;
}

void count_results(const Retrograde& known, Header& header) {
  const Layout& layout = known.rows().layout();
  std::mutex mutex;
  for_each_chunk(known.pool(), layout.rows(), rows_per_chunk, [&](std::uint64_t begin, std::uint64_t end) {
    std::array<Header::Census, 2> parts{};
    for (std::uint64_t row = begin; row < end; ++row) {
      const Men men = layout.men_in(row);
      const int images = known.rows().is_symmetric(row) ? 1 : 2;
      for (const Side side : both_sides) {
        const Points points = probed_points(known.rows(), men, side) & reachable_points(men, layout.runner());
        parts[index(side)].wins += images * size_of(points & known.won(side, row));
        parts[index(side)].draws += images * size_of(points & known.open(side, row));
        parts[index(side)].losses += images * size_of(points & known.lost(side, row));
      }
    }
    const std::lock_guard lock(mutex);
    for (const int side : {0, 1}) {
      header.census[side].wins += parts[side].wins;
      header.census[side].draws += parts[side].draws;
      header.census[side].losses += parts[side].losses;
    }
  });
}

void note_longest_wins(const Retrograde& known, Metric metric, Header& header) {
  const Layout& layout = known.rows().layout();
  const Material material = layout.material();
  for (const Side side : both_sides) {
    std::atomic<int> longest = known.longest_win(side);
    if (material.count(Side::red, Kind::pawn) > 1 || material.count(Side::black, Kind::pawn) > 1) {
      longest = 0;
      for_each_row(known.pool(), layout.rows(), [&](std::uint64_t row) {
        int most = 0;
        for_each_point(
            known.won(side, row) & known.rows().board() & reachable_points(layout.men_in(row), layout.runner()),
            [&](int point) {
              most = std::max(most, known.code(side, {row, point}) - 1);
            });
        raise_to(longest, most);
      });
    }
    header.census[index(side)].longest_win[static_cast<int>(metric)] = longest;
  }
}

}  // namespace yueqi::xiangqi::tablebase

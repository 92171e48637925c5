#include "tools/tablebase/benchmark.h"

#include <ctime>

#include "engine/base/files.h"
#include "engine/base/random.h"
#include "engine/xiangqi/tablebase/tablebases.h"
#include "tools/tablebase/generate.h"
#include "tools/tablebase/geometry.h"
#include "tools/tablebase/make_table.h"

namespace yueqi::xiangqi::tablebase {
namespace {

template <typename Work>
double processor_seconds(const Work& work) {
  const std::clock_t start = std::clock();
  work();
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

std::vector<Position> random_positions(const Layout& layout, std::size_t count) {
  Random random(1);
  std::vector<Position> positions;
  while (positions.size() < count) {
    Men men = layout.men_in(random.below(layout.rows()));
    men.add(Side::red, layout.runner(), point_in_slot(layout.runner(), static_cast<int>(random.below(layout.width()))));
    if (size_of(occupied_by(men)) != men.size()) continue;
    const Position position = men.position(both_sides[random.below(2)]);
    if (checkers_of(position, ~position.side_to_move()) == 0) positions.push_back(position);
  }
  return positions;
}

// In microseconds, after one pass that fills the cache.
double time_of_probe(const Tablebases& tablebases, const std::vector<Position>& positions, int passes) {
  const auto probe_all = [&] {
    for (const Position& position : positions) {
      if (!tablebases.probe(position, RepetitionRule::asian)) fail("no table answers {}", to_fen(position));
    }
  };
  probe_all();
  const double seconds = processor_seconds([&] {
    for (int pass = 0; pass < passes; ++pass) probe_all();
  });
  return 1e6 * seconds / passes / static_cast<double>(positions.size());
}

}  // namespace

void run_benchmark(const std::string& folder, const Reporter& reporter) {
  for (const char* name : {"KR-KAABB", "KR-KNAA"}) {
    generate({{name}, folder}, {.warning = reporter.warning, .progress = reporter.progress});
    const Layout layout(Material::parse(name));
    const Tablebases tablebases(folder);
    ThreadPool pool(1);
    const double seconds = processor_seconds([&] {
      make_table(layout.material(), tablebases.folder(), to_path(folder), pool, 0x1p30, [](const Sentence&) {});
    });
    const std::vector<Position> positions = random_positions(layout, 10'000);
    reporter.output(
        sentence("{}: {} indices, {:.1f} million a second; a probe takes {:.2f} us cached and {:.0f} us not", name,
                 layout.indices(), static_cast<double>(layout.indices()) / seconds / 1e6,
                 time_of_probe(tablebases, positions, 50), time_of_probe(Tablebases(folder, 0), positions, 1)));
  }
}

}  // namespace yueqi::xiangqi::tablebase

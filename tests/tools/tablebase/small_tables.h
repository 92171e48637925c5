#pragma once

#include "engine/base/files.h"
#include "engine/base/random.h"
#include "engine/xiangqi/tablebase/table_folder.h"
#include "engine/xiangqi/tablebase/tablebases.h"
#include "tests/support/places.h"
#include "tools/tablebase/generate.h"
#include "tools/tablebase/geometry.h"

namespace yueqi::testing {

// Made once for all tests.
inline const std::string& small_tables_folder() {
  static const ScratchFolder folder;
  static const std::string name = [] {
    xiangqi::tablebase::generate({{"KR-KN", "KN-KA", "KCA-KA", "KPP-K", "KR-KAA"}, path_text(folder.path()), 2});
    return path_text(folder.path());
  }();
  return name;
}

inline const xiangqi::Tablebases& small_tables() {
  static const xiangqi::Tablebases tablebases(small_tables_folder());
  return tablebases;
}

inline xiangqi::Position random_position(const xiangqi::tablebase::Layout& layout, Random& random) {
  using namespace xiangqi;
  using namespace xiangqi::tablebase;
  while (true) {
    Men men = layout.men_in(random.below(layout.rows()));
    men.add(Side::red, layout.runner(), point_in_slot(layout.runner(), static_cast<int>(random.below(layout.width()))));
    if (size_of(occupied_by(men)) != men.size()) continue;
    const Position position = men.position(both_sides[random.below(2)]);
    if (checkers_of(position, ~position.side_to_move()) == 0)
      return random.below(2) == 0 ? position : flipped(position);
  }
}

}  // namespace yueqi::testing

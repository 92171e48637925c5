#include <doctest/doctest.h>

#include "engine/base/random.h"
#include "engine/xiangqi/board/setup.h"
#include "engine/xiangqi/tablebase/layout.h"
#include "tests/support/errors.h"
#include "tests/support/random_games.h"

using namespace yueqi;
using namespace yueqi::xiangqi;
using namespace yueqi::xiangqi::tablebase;
using namespace yueqi::testing;

TEST_CASE("material is read as people type it, and a table has the stronger side first") {
  CHECK(Material::parse(" kbhae-KP ").name() == "KNABB-KP");
  CHECK(Material::parse("KAABB-KR").canonical().name() == "KR-KAABB");
  CHECK(Material::parse("KR-KPP").canonical().name() == "KPP-KR");
  CHECK(Material::parse("KN-KC").canonical().name() == "KC-KN");
  CHECK(contains(error_of([] { Material::parse("KRKA"); }), "as in KR-KAABB"));
  CHECK(contains(error_of([] { Material::parse("KQ-K"); }), "none of K, R"));
  CHECK(contains(error_of([] { Material::parse("KRRR-K"); }), "more than 2 rooks"));
  CHECK(contains(error_of([] { Material::parse("KR-KK"); }), "more than 1 king"));
  CHECK(contains(error_of([] { Layout(Material::parse("KA-K")); }), "drawn without a table"));
  CHECK(contains(error_of([] { Layout(Material::parse("KRRNNCC-KRRNNCC")); }), "over the limit"));
}

TEST_CASE("the material of a position counts its pieces") {
  visit_random_games(3, 3, 300, [](const Game& game) {
    const Material material(game.position().pieces());
    for (const Side side : both_sides) {
      for (const Kind kind : capturable_kinds) {
        REQUIRE(material.count(side, kind) == count_of(game.position().pieces(side, kind)));
      }
    }
    REQUIRE(Material::from_code(material.code()) == material);
  });
}

TEST_CASE("guards have the known numbers of placements") {
  constexpr std::array<std::array<std::size_t, 3>, 3> expected{{{9, 62, 183}, {40, 275, 810}, {70, 480, 1410}}};
  for (int advisors = 0; advisors < 3; ++advisors) {
    for (int bishops = 0; bishops < 3; ++bishops) {
      CHECK(Guards::get().set(advisors, bishops).all.size() == expected[advisors][bishops]);
    }
  }
}

TEST_CASE("every image of a position is located at an entry that holds it") {
  Random random(5);
  for (const char* name : {"KR-K", "KPAABB-KA", "KRR-KNAB", "KPPP-KCCBB", "KNPPA-KPP"}) {
    INFO(name);
    const Layout layout(Material::parse(name));
    const auto men_at = [&](std::uint64_t row, int slot) {
      Men men = layout.men_in(row);
      men.add(Side::red, layout.runner(), point_in_slot(layout.runner(), slot));
      return men;
    };
    for (int trial = 0; trial < 300; ++trial) {
      const std::uint64_t row = random.below(layout.rows());
      const Men men = men_at(row, static_cast<int>(random.below(layout.width())));
      const auto crowded = [&](const Man& man) { return std::ranges::count(men, man.point, &Man::point) > 1; };
      if (std::ranges::any_of(men, crowded)) continue;
      for (const Position& position : {men.position(Side::red), mirrored(men.position(Side::red))}) {
        for (const bool swap : {false, true}) {
          const Spot spot = layout.locate(Men(swap ? flipped(position) : position), swap);
          REQUIRE(spot.row < layout.rows());
          const Position held = men_at(spot.row, spot.slot).position(Side::red);
          REQUIRE(to_fen(spot.mirrored ? mirrored(held) : held) == to_fen(position));
        }
      }
    }
  }
}

#include <doctest/doctest.h>

#include "engine/checkers/race/race_solver.h"
#include "tests/support/checkers_positions.h"
#include "tests/support/places.h"

using namespace yueqi;
using namespace yueqi::checkers;
using namespace yueqi::testing;

namespace {

bool never() { return false; }

// Replays the plan with the real rules, and returns its length.
std::size_t solve(Position position, const Rules& rules, const RaceTable& table,
                  std::initializer_list<std::size_t> widths) {
  const Army army = position.mover();
  const Course course(position, rules, army);
  const MoveList moves = course.moves_from(course.start());
  std::uint64_t nodes = 0;
  Plan plan;
  for (const std::size_t width : widths)
    RaceSolver(course, table, table.radius(), nodes).improve(plan, {moves.begin(), moves.end()}, width, never);
  for (const Move move : plan) {
    REQUIRE(can_play(position, rules, course.unturned(move)));
    position.shift(army, course.unturned(move));
  }
  CHECK(position.has_finished(army) == !plan.empty());
  return plan.size();
}

}  // namespace

TEST_CASE("the race table grows to the same counts however often it is interrupted") {
  RaceTable table;
  CHECK(table.distance(star.goal[Army::one], 0) == std::nullopt);
  for (int calls = 0; table.radius() < 4;) table.grow(4, [&] { return ++calls % 1000 == 0; });
  CHECK(table.count_at(3) == 1493);
  CHECK(table.count_at(4) == 10811);
  CHECK(table.distance(star.goal[Army::one], 4) == 0);
  CHECK(table.distance(star.goal[Army::four], 4) == std::nullopt);
}

#ifdef NDEBUG
TEST_CASE("the whole race table has the published counts" * doctest::skip(!has_public_data())) {
  RaceTable table;
  table.grow(RaceTable::full_radius, never);
  CHECK(table.count_at(10) == 3465015);
  CHECK(table.count_at(14) == 7929);
  CHECK(table.count_at(15) == 75);
}
#endif

TEST_CASE("an army alone crosses in 27 moves") {
  CHECK(solve(start_position(parse_seats("1")), {}, {}, {8, 2048}) == 27);
  CHECK(solve(start_position(parse_seats("5,")), {.corners = Rules::Corners::closed, .goal_lock = true}, {},
              {8, 2048}) == 27);
}

TEST_CASE("the narrowest beam finishes from anywhere, under every rule") {
  RaceTable table;
  table.grow(3, never);
  Random random(6);
  for (int trial = 0; trial < 150; ++trial) {
    const Rules rules = random_rules(random);
    const Position position =
        scattered(std::to_string(1 + trial % 6) + ",", random, rules, trial % 2 == 0 ? full_army : 1 + trial % 9);
    INFO(to_fen(position), " trial ", trial);
    if (!position.has_finished(position.mover())) CHECK(solve(position, rules, table, {8}) > 0);
  }
}

TEST_CASE("a plan fills a goal around another army's men, but cannot pass a wall") {
  CHECK(solve(position_with({{1, "88 c9 da db dc ea eb ec fb fc"}, {4, "gc"}}), {}, {}, {8}) == 1);
  CHECK(solve(position_with({{4, "44 45 46 47 48 55 56 57 66 67"}, {1, "14 15 24 26"}}), {}, {}, {8}) == 0);
}

TEST_CASE("a run is clear once nobody is level with the hindmost man") {
  CHECK(has_clear_run(position_with({{1, "88 aa"}, {4, "77 c4"}}), Army::one));
  CHECK_FALSE(has_clear_run(position_with({{1, "88 aa"}, {4, "77 84"}}), Army::one));
}

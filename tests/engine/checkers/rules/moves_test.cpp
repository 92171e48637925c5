#include <doctest/doctest.h>

#include <set>

#include "tests/support/checkers_positions.h"

using namespace yueqi;
using namespace yueqi::checkers;
using namespace yueqi::testing;

namespace {

// The rules once more, by rows and columns and with no tables.
struct SlowGenerator {
  const Position& position;
  const Rules& rules;
  Cell man;
  std::set<Cell> reached;

  bool is_taken(Cell cell) const { return cell != man && position.owner(cell); }
  bool is_side_corner(Cell cell) const {
    return std::ranges::any_of(std::array{1, 2, 4, 5},
                               [&](int turn) { return in_goal(clockwise(position.mover(), turn), cell); });
  }
  bool may_enter(Cell from, Cell to) const {
    if (to == Cell::none || is_taken(to) || (rules.corners == Rules::Corners::closed && is_side_corner(to)))
      return false;
    return !rules.goal_lock || !in_goal(position.mover(), from) || in_goal(position.mover(), to);
  }
  static Cell along(Cell from, Direction way, int steps) {
    return cell_at(star.row[from] + steps * way.rows, star.column[from] + steps * way.columns);
  }
  void hop(Cell from) {
    for (const Direction way : directions) {
      for (int half = 1; half <= (rules.long_hops ? 6 : 1); ++half) {
        bool clear = may_enter(from, along(from, way, 2 * half));
        for (int step = 1; step < 2 * half; ++step) clear = clear && is_taken(along(from, way, step)) == (step == half);
        if (clear && reached.insert(along(from, way, 2 * half)).second) hop(along(from, way, 2 * half));
      }
    }
  }
  void add_moves(std::multiset<Move>& moves) {
    hop(man);
    for (const Direction way : directions) {
      if (may_enter(man, along(man, way, 1))) reached.insert(along(man, way, 1));
    }
    for (const Cell to : reached) {
      if (to != man && (rules.corners == Rules::Corners::open || !is_side_corner(to))) moves.insert(make_move(man, to));
    }
  }
};

std::uint64_t lines(const Position& position, const Rules& rules, int depth) {
  return perft(position, rules, depth, SearchControl());
}

}  // namespace

TEST_CASE("the star has 121 cells, and each army gains 120 rows on its way") {
  CHECK(star.all.size() == cell_count);
  for (const Army army : all_armies) {
    CHECK(star.goal[army].size() == full_army);
    CHECK(star.diamond[army].size() == 81);
    CHECK(start_position({&army, 1}).progress(army) == -60);
    for (const Cell cell : star.cells) {
      CHECK(from_view(army, star.view[army][cell]) == cell);
      CHECK(progress_of(Army::one, star.view[army][cell]) == progress_of(army, cell));
    }
  }
}

TEST_CASE("checkers perft from the start") {
  CHECK(lines(start_position(parse_seats("1")), {}, 4) == 295802);
  CHECK(lines(start_position(parse_seats("2")), {}, 4) == 115600);
  CHECK(lines(start_position(parse_seats("6")), {}, 4) == 40189);
}

TEST_CASE("the goal lock gives CCERL's counts") {
  CHECK(lines(position_with({{1, "88"}, {4, "89 8b"}}), Rules::ccerl(), 2) == 81);
  CHECK(lines(position_with({{1, "dc"}, {4, "db"}}), Rules::ccerl(), 1) == 2);
  CHECK(lines(position_with({{1, "dc"}, {4, "db"}}), Rules::ccerl(), 2) == 11);
}

TEST_CASE("move generation agrees with a slow generator under every rule") {
  Random random(1);
  for (int trial = 0; trial < 400; ++trial) {
    const Rules rules = random_rules(random);
    const Position position = scattered(std::array{"1", "2", "2,4", "3", "6"}[trial % 5], random, rules);
    INFO(to_fen(position), " trial ", trial);
    std::multiset<Move> expected;
    for (const Cell man : position.men(position.mover())) SlowGenerator{position, rules, man}.add_moves(expected);
    const MoveList moves = moves_of(position, rules, position.mover());
    REQUIRE(std::multiset<Move>(moves.begin(), moves.end()) == expected);
    for (int guess = 0; guess < 50; ++guess) {
      const Move move =
          make_move(position.men(position.mover())[guess % full_army], static_cast<Cell>(random.below(256)));
      CHECK(can_play(position, rules, move) == expected.contains(move));
    }
  }
}

TEST_CASE("ten men of one lattice all find their hops") {
  const Position position = position_with({{1, "44 46 48 4a 66 68 6a 88 8a aa"}, {4, "54 56 7a 98 ba"}});
  CHECK(can_play(position, {}, move_named("aaca")));
  for (const Move move : moves_of(position, {}, Army::one)) CHECK(path_of(position, {}, move).front() == origin(move));
  CHECK(moves_of(position, {}, Army::one).contains(move_named("aaca")));
}

TEST_CASE("unmaking a checkers move restores the position, and a key depends on the position alone") {
  Random random(2);
  Position position = start_position(parse_seats("3"));
  for (int ply = 0; ply < 300; ++ply) {
    const MoveList moves = legal_moves(position, {});
    const Move move = moves[static_cast<int>(random.below(moves.size()))];
    const std::string before = to_fen(position);
    position.make(move);
    const Position reread = parse_fen(to_fen(position)).position;
    CHECK(reread.key() == position.key());
    CHECK(reread.progress(Army::three) == position.progress(Army::three));
    position.unmake(move);
    CHECK(to_fen(position) == before);
    position.make(move);
  }
}

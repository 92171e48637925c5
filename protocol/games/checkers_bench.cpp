#include <ctime>

#include "engine/base/error.h"
#include "engine/checkers/race/race_table.h"
#include "engine/checkers/rules/fen.h"
#include "engine/checkers/search/random_advance.h"
#include "protocol/games/bench.h"

namespace yueqi::checkers {
namespace {

constexpr int bench_rounds = 500;

double processor_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

std::vector<Position> game_positions() {
  std::vector<Position> positions;
  Random random(1);
  for (int number = 0; number < 40; ++number) {
    for (Game game(parse_seats("2"), {}); game.plies() < 60; game.make(random_advance(game, random))) {
      positions.push_back(game.position());
    }
  }
  return positions;
}

// The textbook way: one cell at a time.
int flood_fill(const Position& position) {
  MoveList moves;
  const auto is_free = [&](Cell cell) { return cell != Cell::none && !position.owner(cell); };
  for (const Cell from : position.men(position.mover())) {
    for (const Cell to : star.neighbours[from]) {
      if (is_free(to)) moves.push_back(make_move(from, to));
    }
    CellSet seen;
    std::array<Cell, 64> stack = {from};
    for (int length = 1; length > 0;) {
      const Cell cell = stack[--length];
      for (int way = 0; way < 6; ++way) {
        const Cell hurdle = star.neighbours[cell][way];
        const Cell to = star.neighbours[hurdle][way];
        if (!position.owner(hurdle) || !is_free(to) || seen.contains(to)) continue;
        seen.insert(to);
        stack[length++] = to;
        moves.push_back(make_move(from, to));
      }
    }
  }
  return moves.size();
}

struct Speed {
  double lists_a_second;
  std::uint64_t moves;
};

template <typename Generator>
Speed measure(const std::vector<Position>& positions, const Generator& generate) {
  const double start = processor_seconds();
  std::uint64_t moves = 0;
  for (int round = 0; round < bench_rounds; ++round) {
    for (const Position& position : positions) moves += generate(position);
  }
  return {static_cast<double>(bench_rounds * positions.size()) / (processor_seconds() - start), moves};
}

}  // namespace

void bench(const std::function<void(const Sentence&)>& write_line) {
  const std::vector<Position> positions = game_positions();
  const Rules rules;
  const Speed ours =
      measure(positions, [&](const Position& position) { return moves_of(position, rules, position.mover()).size(); });
  const Speed plain = measure(positions, flood_fill);
  if (ours.moves != plain.moves) fail("the generators disagree: {} moves and {}", ours.moves, plain.moves);
  write_line(sentence("{:.1f} million move lists a second, of {} moves on average: {:.1f} times a plain flood fill",
                      ours.lists_a_second / 1e6, ours.moves / (bench_rounds * positions.size()),
                      ours.lists_a_second / plain.lists_a_second));
  const double start = processor_seconds();
  RaceTable().grow(RaceTable::full_radius, [] { return false; });
  write_line(sentence("{:.1f} s to build the race table", processor_seconds() - start));
}

}  // namespace yueqi::checkers

#include "engine/checkers/rules/move_generation.h"

#include "engine/checkers/rules/sides.h"

namespace yueqi::checkers {
namespace {

std::uint64_t count_lines(Position& position, const Rules& rules, int depth, const SearchControl& control) {
  const MoveList moves = legal_moves(position, rules);
  if (depth == 1) return moves.size();
  std::uint64_t lines = 0;
  for (const Move move : moves) {
    if (control.stopped()) break;
    if (plays_on(position, rules)) {
      Position next = position;
      advance(next, rules, move);
      lines += count_lines(next, rules, depth - 1, control);
      continue;
    }
    position.make(move);
    lines += count_lines(position, rules, depth - 1, control);
    position.unmake(move);
  }
  return lines;
}

}  // namespace

// Both loops write first and advance afterwards, since no processor could predict a branch on each cell.
MoveList::MoveList(const HopMap& map, std::span<const Cell> men) {
  const HopMap::Landings landings = map.landings(men);
  // The men that can hop: their landings, and the move to the first bit of their lattice.
  std::array<std::uint64_t, full_army + 1> hops{};
  std::array<int, full_army + 1> bases{};
  int hoppers = 0;
  Move* next = moves_.data();
  for (std::size_t man = 0; man < men.size(); ++man) {
    const Cell from = men[man];
    const CellSet& open = map.step_targets(from);
    for (const Cell to : star.neighbours[from]) {
      *next = make_move(from, to);
      next += open.contains(to);
    }
    hops[hoppers] = landings[man];
    bases[hoppers] = static_cast<int>(make_move(from, static_cast<Cell>(64 * lattice_of(from))));
    hoppers += landings[man] != 0;
  }
  int hopper = 0;
  for (std::uint64_t cells = hops[0]; cells != 0;) {
    *next++ = static_cast<Move>(bases[hopper] + std::countr_zero(cells));
    cells &= cells - 1;
    const std::uint64_t spent = cells == 0;
    cells |= hops[hopper + 1] & -spent;
    hopper += static_cast<int>(spent);
  }
  size_ = static_cast<int>(next - moves_.data());
}

bool can_play(const Position& position, const Rules& rules, Move move) {
  const Cell from = origin(move);
  const Cell to = target(move);
  if (!position.holds(from, position.mover())) return false;
  const HopMap map(position.occupied(), rules, position.mover());
  if (lattice_of(from) == lattice_of(to)) return (map.landings({&from, 1})[0] & bit_of(to)) != 0;
  return map.step_targets(from).contains(to) && distance_between(from, to) == 1;
}

MoveList legal_moves(const Position& position, const Rules& rules) {
  const bool over = goals_end_play(position, rules);
  const bool rests = over || position.is_retired(position.mover());
  MoveList moves(HopMap(position.occupied(), rules, position.mover()),
                 rests ? std::span<const Cell>() : position.men(position.mover()));
  if (moves.empty() && !over && !rules.ccerl_endings) moves.push_back(Move::pass);
  return moves;
}

std::vector<Cell> path_of(const Position& position, const Rules& rules, Move move) {
  const Cell from = origin(move);
  if (lattice_of(from) != lattice_of(target(move))) return {from, target(move)};
  CellSet others = position.occupied();
  others.toggle(from);
  ByCell<Cell> came_from;
  std::vector<Cell> queue = {from};
  for (std::size_t next = 0; next < queue.size(); ++next) {
    single_hops(others, rules, position.mover(), queue[next]).for_each([&](Cell cell) {
      if (cell == from || came_from[cell] != Cell::none) return;
      came_from[cell] = queue[next];
      queue.push_back(cell);
    });
  }
  std::vector<Cell> path;
  for (Cell cell = target(move); cell != Cell::none; cell = came_from[cell]) path.insert(path.begin(), cell);
  return path;
}

std::uint64_t perft(Position position, const Rules& rules, int depth, const SearchControl& control) {
  return depth <= 0 ? 1 : count_lines(position, rules, depth, control);
}

}  // namespace yueqi::checkers

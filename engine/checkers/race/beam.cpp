#include "engine/checkers/race/beam.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

namespace yueqi::checkers {
namespace {

constexpr std::size_t states_between_checks = 128;
// A move that adds more to the cost is never needed.
constexpr int dearest_move = 600;

}  // namespace

Beam::Beam(const Course& course, const Weights& weights, std::span<const Move> first_moves, std::size_t width)
    : course_(course),
      weights_(weights),
      first_moves_(first_moves),
      width_(width),
      seen_(std::bit_ceil(std::clamp<std::size_t>(width * 16, 1 << 12, 1 << 20))) {
  for (const Cell cell : star.cells) {
    const int distance = distances_[cell] = distance_between(cell, cell_at(16, 12));
    const int sideways = sideways_of(Army::one, cell);
    costs_[cell] =
        weights.distance * distance + weights.spread * distance * distance + weights.sideways * sideways * sideways / 4;
  }
  State start{course.start()};
  start.men.for_each([&](Cell cell) {
    start.key ^= star.key[cell];
    start.mirror_key ^= star.key[star.mirror[cell]];
    start.cost += costs_[cell];
    start.distance += distances_[cell];
  });
  start.cost -= centre_credit(start.distance);
  // Reserving touches no memory, and spares a long copy at a moment when the search should stop.
  layer_.reserve(width);
  spare_layer_.reserve(width);
  offers_.reserve(8 * width);
  layer_.push_back(start);
  is_new(start, 0);
}

Plan Beam::plan_to(int depth, std::size_t place) const {
  Plan plan(depth);
  for (; depth > 0; --depth) {
    plan[depth - 1] = trails_[depth - 1][place].move;
    place = trails_[depth - 1][place].parent;
  }
  return plan;
}

int Beam::cost_after(const State& state, Move move) const {
  const int distance = state.distance + distances_[target(move)] - distances_[origin(move)];
  return state.cost + costs_[target(move)] - costs_[origin(move)] + centre_credit(state.distance) -
         centre_credit(distance);
}

Beam::State Beam::state_after(const State& state, Move move) const {
  const Cell from = origin(move);
  const Cell to = target(move);
  return {moved(state.men, move), state.key ^ star.key[from] ^ star.key[to],
          state.mirror_key ^ star.key[star.mirror[from]] ^ star.key[star.mirror[to]], cost_after(state, move),
          state.distance + distances_[to] - distances_[from]};
}

// Also remembers the state. Alone on the board, a position is as good as its mirror image.
bool Beam::is_new(const State& state, int salt) {
  const std::uint64_t key = state.key + (course_.is_alone() ? state.mirror_key : 0) + 0x9E3779B97F4A7C15 * salt;
  const auto check = static_cast<std::uint32_t>(key);
  return std::exchange(seen_[key >> 32 & (seen_.size() - 1)], check) != check;
}

void Beam::offer(std::size_t parent, Move move) {
  const State state = state_after(layer_[parent], move);
  if (!is_new(state, depth() + 1)) return;
  offers_.push_back({static_cast<std::uint32_t>(parent), move, static_cast<std::uint16_t>(state.cost)});
  ++offers_by_cost_[state.cost];
  ++offers_below_ceiling_;
  while (offers_below_ceiling_ >= width_) {
    offers_below_ceiling_ -= offers_by_cost_[--ceiling_];
    overflowed_ = true;
  }
}

bool Beam::advance(std::uint64_t& nodes, const Interrupt& interrupt) {
  ceiling_ = layer_.back().cost + dearest_move;
  offers_.clear();
  offers_by_cost_.assign(ceiling_ + 1, 0);
  offers_below_ceiling_ = 0;
  for (std::size_t parent = 0; parent < layer_.size(); ++parent) {
    if (parent % states_between_checks == 0 && interrupt()) return false;
    if (layer_[parent].men.empty()) continue;
    ++nodes;
    const MoveList moves = course_.moves_from(layer_[parent].men);
    for (const Move move : depth() == 0 ? first_moves_ : std::span(moves.begin(), moves.end())) {
      if (cost_after(layer_[parent], move) < ceiling_) offer(parent, move);
    }
  }
  return select(interrupt) && !layer_.empty();
}

// A counting sort of the offers, less those that an earlier layer held.
bool Beam::select(const Interrupt& interrupt) {
  std::vector<Step> steps(std::min(offers_.size(), width_));
  std::exclusive_scan(offers_by_cost_.begin(), offers_by_cost_.end(), offers_by_cost_.begin(), std::uint32_t{0});
  for (const Step& step : offers_) {
    if (const std::size_t place = offers_by_cost_[step.cost]++; place < steps.size()) steps[place] = step;
  }
  spare_layer_.clear();
  for (std::size_t place = 0; place < steps.size(); ++place) {
    if (place % (8 * states_between_checks) == 0 && interrupt()) return false;
    const State state = state_after(layer_[steps[place].parent], steps[place].move);
    if (!is_new(state, 0)) continue;
    steps[spare_layer_.size()] = steps[place];
    spare_layer_.push_back(state);
  }
  steps.resize(spare_layer_.size());
  trails_.push_back(std::move(steps));
  layer_.swap(spare_layer_);
  return true;
}

}  // namespace yueqi::checkers

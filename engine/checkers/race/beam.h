#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/checkers/race/course.h"
#include "engine/checkers/race/race_table.h"

namespace yueqi::checkers {

// A breadth-first search of one army's moves that keeps only the cheapest positions of each layer.
class Beam {
 public:
  struct State {
    CellSet men;
    std::uint64_t key = 0;
    std::uint64_t mirror_key = 0;
    int cost = 0;
    int distance = 0;  // the sum over the men
  };
  // What a position costs: the weights of each man's distance from the tip of the goal, of the square of its distance
  // from the centre line, and of the square of how far it is ahead of the army's centre or behind it.
  struct Weights {
    int distance;
    int sideways;
    int spread;
  };

  // `first_moves` are those allowed from the start.
  Beam(const Course& course, const Weights& weights, std::span<const Move> first_moves, std::size_t width);

  int depth() const { return static_cast<int>(trails_.size()); }
  // The newest layer, cheapest first.
  const std::vector<State>& layer() const { return layer_; }
  // Whether the width has ever cost a position.
  bool has_overflowed() const { return overflowed_; }
  // The moves to the state at this place in the layer of that depth.
  Plan plan_to(int depth, std::size_t place) const;

  // Leaves a state of the newest layer without successors.
  void close(std::size_t place) { layer_[place].men = {}; }
  // Makes the next layer, and counts its work in `nodes`. False if it is empty or was interrupted.
  bool advance(std::uint64_t& nodes, const Interrupt& interrupt);

 private:
  struct Step {
    std::uint32_t parent;
    Move move;
    std::uint16_t cost;
  };

  int centre_credit(int distance) const { return weights_.spread * distance * distance / full_army; }
  int cost_after(const State& state, Move move) const;
  State state_after(const State& state, Move move) const;
  bool is_new(const State& state, int salt);
  void offer(std::size_t parent, Move move);
  bool select(const Interrupt& interrupt);

  const Course& course_;
  Weights weights_;
  ByCell<std::int16_t> distances_;
  ByCell<std::int16_t> costs_;  // of a man, less the part that depends on the others
  std::span<const Move> first_moves_;
  std::size_t width_;
  std::vector<State> layer_;
  std::vector<State> spare_layer_;
  std::vector<std::vector<Step>> trails_;
  std::vector<std::uint32_t> seen_;  // parts of keys; a newer one overwrites an older

  std::vector<Step> offers_;
  std::vector<std::uint32_t> offers_by_cost_;
  int ceiling_ = 0;  // an offer must cost less than this
  std::size_t offers_below_ceiling_ = 0;
  bool overflowed_ = false;
};

}  // namespace yueqi::checkers

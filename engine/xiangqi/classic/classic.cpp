#include "engine/xiangqi/classic/classic.h"

#include "engine/xiangqi/classic/classic_terms.h"

namespace yueqi::xiangqi {

void ClassicEvaluation::prepare(const Position& root) {
  if (phase_of(root) == phase_) return;
  phase_ = phase_of(root);
  for (int at = 0; at < weight_count; ++at) {
    const Weight weight = classic_weights[at];
    weights_[at] = (weight.middle * phase_ + weight.ending * (full_phase - phase_)) / full_phase;
  }
  for (int kind = 0; kind < kind_count; ++kind) {
    const Piece piece = make_piece(Side::red, static_cast<Kind>(kind));
    for (int point = 0; point < point_count; ++point) {
      const Square square = square_at(point);
      if (!may_stand_on(Side::red, kind_of(piece), square)) continue;
      int value = 0;
      add_placement_terms(piece, square, [&](int at, int times) { value += weights_[at] * times; });
      placements_[placement_of(piece, square)] = value;
      placements_[placement_of(counterpart(piece), flipped(square))] = -value;
    }
  }
}

int ClassicEvaluation::placement_sum(const Position& position) const {
  int sum = 0;
  for (PieceSet left = position.pieces(); left != 0;) {
    const Piece piece = pop_piece(left);
    sum += placement_value(piece, position.square_of(piece));
  }
  return sum;
}

[[gnu::flatten]] int ClassicEvaluation::evaluate(const Position& position, int placement_sum) const {
  int for_red = placement_sum;
  add_dynamic_terms<Side::red>(position, [&](int at, int times) { for_red += weights_[at] * times; });
  add_dynamic_terms<Side::black>(position, [&](int at, int times) { for_red -= weights_[at] * times; });
  return position.side_to_move() == Side::red ? for_red : -for_red;
}

ClassicEvaluation::Breakdown ClassicEvaluation::breakdown(const Position& position) const {
  Breakdown values{};
  add_all_terms(position, [&](Side side, int at, int times) {
    std::size_t row = 0;
    while (at >= term::all[row].first + term::all[row].size) ++row;
    values[row][index(side)] += weights_[at] * times;
  });
  return values;
}

}  // namespace yueqi::xiangqi

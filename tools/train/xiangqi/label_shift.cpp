#include "tools/train/xiangqi/label_shift.h"

#include <span>

#include "tools/train/xiangqi/lanes.h"

namespace yueqi::training {

ShiftInputs::ShiftInputs(const xiangqi::Position& position) {
  using namespace xiangqi;
  static const ThreatFinder find_threats = threat_finder(true, best_instructions());
  AttackMaps attacks;
  ThreatSlots slots;
  find_threats(position, attacks, slots);

  // Each is about 0 on average, and spreads about 0.4.
  const auto army = [&](Side side) {
    const auto count = [&](PieceSet kinds) { return static_cast<float>(count_of(position.pieces(side) & kinds)); };
    return std::array{0.28F * (count(major_pieces) - 4), 0.6F * (count(set_of(Kind::rook)) - 1.3F),
                      0.4F * (count(set_of(Kind::advisor) | set_of(Kind::bishop)) - 3.3F)};
  };
  const float fade = static_cast<float>(std::min(count_of(position.pieces() & major_pieces), 6)) / 6;
  for (const Side side : both_sides) {
    auto& [sizes, features, count] = sides_[index(side)];
    const auto ours = army(side);
    const auto theirs = army(~side);
    sizes = {1, ours[0], ours[1], ours[2], theirs[0], theirs[1], theirs[2], 0};
    for (float& size : sizes) size *= side == Side::red ? fade : -fade;

    for (const int row : std::span(slots.rows).subspan(index(side) * ThreatSlots::per_side, ThreatSlots::per_side)) {
      features[count] = row / 2;
      count += row != ThreatSlots::empty;
    }
    for (PieceSet left = position.pieces(side); left != 0;) {
      const Piece piece = pop_piece(left);
      const Square square = position.square_of(piece);
      features[count++] = threat_count + Perspective{side, file_of(square) > 4}.feature(piece, square);
    }
  }
}

float ShiftInputs::weighed(const std::vector<float>& weights) const {
  float total = 0;
  for (const auto& [sizes, features, count] : sides_) {
    Lanes<4>::Floats low{};
    Lanes<4>::Floats high{};
    for (const int feature : std::span(features).first(count)) {
      low += Lanes<4>::floats(&weights[feature * contexts])[0];
      high += Lanes<4>::floats(&weights[feature * contexts])[1];
    }
    total += Lanes<4>::total_of(low * Lanes<4>::floats(sizes.data())[0] + high * Lanes<4>::floats(sizes.data())[1]);
  }
  return total;
}

void ShiftInputs::add_to(std::vector<float>& sums, float factor) const {
  for (const OfSide& side : sides_) {
    const auto sizes = side.sizes;  // a copy stays in registers
    for (const int feature : std::span(side.features).first(side.count))
      Lanes<4>::add(&sums[feature * contexts], factor, sizes.data(), contexts);
  }
}

ShiftInputs ShiftInputs::squared() const {
  ShiftInputs squares = *this;
  for (OfSide& side : squares.sides_) {
    for (float& size : side.sizes) size *= size;
  }
  return squares;
}

void LabelShift::apply(Sample& sample) const {
  if (weights.empty()) return;
  const float for_red = ShiftInputs(sample.position()).weighed(weights);
  const float wins = sample.target * std::exp(sample.side_to_move == xiangqi::Side::red ? for_red : -for_red);
  sample.target = wins / (wins + (1 - sample.target));
}

}  // namespace yueqi::training

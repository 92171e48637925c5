#include "tools/train/xiangqi/shift_inputs.h"

#include <cmath>

#include "engine/xiangqi/nnue/features.h"
#include "engine/xiangqi/nnue/threat_features.h"
#include "tools/train/xiangqi/lanes.h"

namespace yueqi::training {
namespace {

// A kind of attacker, in one of four bands of ranks and on a flank or the middle files.
constexpr int zone_count = 4 * 4 * 3;
constexpr int formation_count = 8 * 4;

constexpr int first_placement = xiangqi::threat_count;
constexpr int first_partnership = first_placement + xiangqi::feature_count;
constexpr int first_encounter = first_partnership + zone_count * zone_count;
constexpr int first_siege = first_encounter + zone_count * zone_count;
constexpr int first_unit = first_siege + zone_count * formation_count;
constexpr int shift_feature_count = first_unit + UnitReadings::count;

// What a step of a unit's reading counts, where any other feature counts 1.
constexpr float unit_size = 0.43F / UnitReadings::per_deviation;

// A number for the board as it stands, and one for its mirror image.
using BothWays = std::array<int, 2>;

BothWays zone_of(xiangqi::Piece piece, xiangqi::Square square) {
  using namespace xiangqi;
  const int kind = index(kind_of(piece)) - index(Kind::knight);
  const int band = std::clamp((rank_for(side_of(piece), square) - 1) / 2, 0, 3);
  const int left = 3 * (4 * kind + band);
  return {left + file_of(square) / 3, left + 2 - file_of(square) / 3};
}

// How a side's king and advisors stand, and how its bishops.
BothWays formation_of(const xiangqi::Position& position, xiangqi::Side side) {
  using namespace xiangqi;
  const auto seen = [&](bool mirror) {
    const auto holds = [&](Kind kind, int file, int rank) {
      return is_in(position.at(Perspective{side, mirror}.square(make_square(file, rank))), set_of(side, kind));
    };
    const int home_advisors = holds(Kind::advisor, 3, 0) + 2 * holds(Kind::advisor, 5, 0);
    const int king = holds(Kind::king, 3, 0) ? 5 : holds(Kind::king, 5, 0) ? 6 : 7;
    const int palace = !holds(Kind::king, 4, 0)     ? king
                       : holds(Kind::advisor, 4, 1) ? home_advisors
                                                    : 3 + (home_advisors == 3);
    const int bishops = holds(Kind::bishop, 4, 2) ? holds(Kind::bishop, 2, 0) + 2 * holds(Kind::bishop, 6, 0) : 3;
    return 4 * palace + bishops;
  };
  return {seen(false), seen(true)};
}

// The same for a pair and its mirror image.
int number_of_pair(BothWays first, BothWays second, int second_count) {
  return std::min(first[0] * second_count + second[0], first[1] * second_count + second[1]);
}

// A side's major pieces and its pawns across the river.
struct Army {
  struct Attacker {
    BothWays zone;
    bool is_major;
    bool has_crossed;
  };

  Army(const xiangqi::Position& position, xiangqi::Side side) {
    using namespace xiangqi;
    float crossed = 0;
    for (PieceSet left = position.pieces(side) & attacking_pieces; left != 0;) {
      const Piece piece = pop_piece(left);
      const Square square = position.square_of(piece);
      const Attacker attacker{zone_of(piece, square), is_in(piece, major_pieces), !on_own_half(side, square)};
      if (attacker.is_major || attacker.has_crossed) members[size++] = attacker;
      if (attacker.has_crossed) crossed += attacker.is_major ? 1 : 0.6F;
    }
    const auto count = [&](PieceSet kinds) { return static_cast<float>(count_of(position.pieces(side) & kinds)); };
    measures = {0.28F * (count(major_pieces) - 4),
                0.6F * (count(set_of(Kind::rook)) - 1.3F),
                0.4F * (count(set_of(Kind::advisor) | set_of(Kind::bishop)) - 3.3F),
                0.45F * (count(set_of(Kind::cannon)) - count(set_of(Kind::knight))),
                0.35F * (count(set_of(Kind::pawn)) - 3.3F),
                0.6F * (crossed - 1.5F)};
  }

  std::span<const Attacker> attackers() const { return std::span(members).first(size); }

  std::array<Attacker, 11> members{};
  int size = 0;
  std::array<float, 6> measures{};  // each is about 0 on average, and spreads about 0.4
};

void add_pairs(const Army& ours, const Army& theirs, BothWays their_formation, std::vector<std::uint16_t>& features) {
  for (int at = 0; at < ours.size; ++at) {
    const Army::Attacker& attacker = ours.members[at];
    features.push_back(first_siege + number_of_pair(attacker.zone, their_formation, formation_count));
    for (const Army::Attacker& partner : ours.attackers().first(at)) {
      features.push_back(first_partnership + std::min(number_of_pair(attacker.zone, partner.zone, zone_count),
                                                      number_of_pair(partner.zone, attacker.zone, zone_count)));
    }
    for (const Army::Attacker& enemy : theirs.attackers()) {
      if (attacker.has_crossed && enemy.is_major)
        features.push_back(first_encounter + number_of_pair(attacker.zone, enemy.zone, zone_count));
    }
  }
}

std::array<float, UnitReadings::count> sizes_of(const std::array<std::int8_t, UnitReadings::count>& readings) {
  std::array<float, UnitReadings::count> sizes;
  for (int at = 0; at < UnitReadings::count; ++at) sizes[at] = unit_size * static_cast<float>(readings[at]);
  return sizes;
}

}  // namespace

const int ShiftInputs::weight_count = contexts * shift_feature_count;

float ShiftInputs::usual_square(std::size_t weight) {
  const auto feature = static_cast<int>(weight / contexts);
  // The network is told the threats, and must work the pairs out.
  if (feature < first_placement) return 0.3F;
  return feature >= first_partnership && feature < first_unit ? 4 : 1;
}

ShiftInputs::ShiftInputs(const xiangqi::Position& position, float lead, const UnitReadings& units) : units_(units) {
  using namespace xiangqi;
  static const ThreatFinder find_threats = threat_finder(true, best_instructions());
  AttackMaps attacks;
  ThreatSlots slots;
  find_threats(position, attacks, slots);

  const std::array armies{Army(position, Side::red), Army(position, Side::black)};
  const float fade = static_cast<float>(std::min(count_of(position.pieces() & major_pieces), 6)) / 6;
  const float reds_lead = 1.2F * std::tanh(1.5F * lead);
  features_.reserve(256);
  for (const Side side : both_sides) {
    const Army& ours = armies[index(side)];
    const Army& theirs = armies[index(~side)];
    auto& sizes = sizes_[index(side)];
    sizes[0] = 1;
    sizes[1] = side == Side::red ? reds_lead : -reds_lead;
    sizes[2] = 0.4F * static_cast<float>(units.doubt - 2);
    std::ranges::copy(theirs.measures, std::ranges::copy(ours.measures, sizes.begin() + 3).out);
    for (float& size : sizes) size *= side == Side::red ? fade : -fade;

    reds_ = features_.size();
    for (const int row : std::span(slots.rows).subspan(index(side) * ThreatSlots::per_side, ThreatSlots::per_side)) {
      if (row != ThreatSlots::empty) features_.push_back(row / 2);
    }
    for (PieceSet left = position.pieces(side); left != 0;) {
      const Piece piece = pop_piece(left);
      const Square square = position.square_of(piece);
      features_.push_back(first_placement + Perspective{side, file_of(square) > 4}.feature(piece, square));
    }
    add_pairs(ours, theirs, formation_of(position, ~side), features_);
  }
  features_.shrink_to_fit();
}

float ShiftInputs::weighed(const ShiftWeights& weights) const {
  return with_lanes([&]<int lanes> {
    using L = Lanes<lanes>;
    float total = 0;
    for (int side = 0; side < 2; ++side) {
      const auto units = sizes_of(units_.by_side[side]);
      for (int part = 0; part < contexts; part += lanes) {
        const auto row = [&](int feature) { return L::floats(&weights[feature * contexts + part]); };
        // Four sums, so that each addition need not wait for the last.
        typename L::Floats sums[4]{};
        for (const int feature : features_of(side)) sums[0] += *row(feature);
        for (int unit = 0; unit < UnitReadings::count; unit += 4) {
          for (int at = 0; at < 4; ++at) sums[at] += units[unit + at] * *row(first_unit + unit + at);
        }
        total += L::total_of((sums[0] + sums[1] + sums[2] + sums[3]) * *L::floats(&sizes_[side][part]));
      }
    }
    return total;
  });
}

template <bool squared>
void ShiftInputs::add(ShiftWeights& sums, float factor) const {
  with_lanes([&, first = sums.data()]<int lanes> {
    using L = Lanes<lanes>;
    for (int side = 0; side < 2; ++side) {
      const auto units = sizes_of(units_.by_side[side]);
      for (int part = 0; part < contexts; part += lanes) {
        const auto row = [&](int feature) { return L::floats(first + feature * contexts + part); };
        typename L::Floats step = factor * *L::floats(&sizes_[side][part]);
        if constexpr (squared) step *= *L::floats(&sizes_[side][part]);
        for (const int feature : features_of(side)) *row(feature) += step;
        for (int unit = 0; unit < UnitReadings::count; ++unit)
          *row(first_unit + unit) += (squared ? units[unit] * units[unit] : units[unit]) * step;
      }
    }
  });
}

void ShiftInputs::add_to(ShiftWeights& sums, float factor) const { add<false>(sums, factor); }
void ShiftInputs::add_squares_to(ShiftWeights& sums, float factor) const { add<true>(sums, factor); }

}  // namespace yueqi::training

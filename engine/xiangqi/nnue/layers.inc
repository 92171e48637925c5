// The network's arithmetic, written once. accumulators.cpp includes it for each instruction set, with `ops`
// naming that set's operations and YUEQI_TARGET its attribute.

using ops::Ints;
using ops::Shorts;
using ops::Ushorts;
using ops::within;

constexpr int short_lanes = sizeof(Shorts) / 2;
constexpr int int_lanes = sizeof(Ints) / 4;

YUEQI_TARGET inline Difference difference(const Accumulator& from, const Position& position, const ThreatSlots& threats,
                                          std::array<bool, 2> mirrored) {
  Difference found{&from, ops::differing_bytes(from.squares.data(), position.squares().data()), {}};
  if (mirrored[0] != from.mirrored[0] || mirrored[1] != from.mirrored[1]) found.pieces |= position.pieces() >> 16;
#pragma GCC unroll 4
  for (int at = 0; at < ThreatSlots::count; at += 32)
    found.threats[at / 64] |= std::uint64_t{ops::differing_shorts(&from.threats.rows[at], &threats.rows[at])}
                              << at % 64;
  return found;
}

YUEQI_TARGET inline int cost_of(const Difference& found) {
  return 2 * std::popcount(found.pieces) + std::popcount(found.threats[0]) + std::popcount(found.threats[1]);
}

// Returns the change of the linear term.
YUEQI_TARGET inline int list_changes(const Network& network, const Difference& found, const Position& position,
                                     const ThreatSlots& threats, std::array<bool, 2> mirrored,
                                     FeatureChanges& changes) {
  const Accumulator& from = *found.from;
  const std::uint32_t threat_width = network.shape.threat_width;
  const std::int8_t* weights = network.threat_weights.data();
  int count = 0;
#pragma GCC unroll 2
  for (std::size_t side = 0; side < 2; ++side) {
    for (std::uint64_t left = found.threats[side]; left != 0; left &= left - 1) {
      const std::size_t at = ThreatSlots::per_side * side + std::countr_zero(left);
      // Both rows in one word, for the perspective of the slot's own side. Those for the other follow them.
      constexpr std::uint64_t both = 1 | std::uint64_t{1} << 32;
      const std::uint64_t own =
          ((threats.rows[at] | std::uint64_t{from.threats.rows[at]} << 32) & ~both) * threat_width;
      // The rows that go were mostly read a moment ago.
#pragma GCC unroll 4
      for (int line = 0; line < 4; ++line) __builtin_prefetch(weights + static_cast<std::uint32_t>(own) + 64 * line);
      const std::uint64_t other = own + both * threat_width;
      std::memcpy(&changes.threats[side][count], &own, sizeof own);
      std::memcpy(&changes.threats[side ^ 1][count++], &other, sizeof other);
    }
  }
  changes.threat_changes = count;

  int linear = 0;
  count = 0;
  for (std::uint32_t left = found.pieces; left != 0; left &= left - 1, ++count) {
    const int number = std::countr_zero(left);
    const auto piece = Piece(16 + number);
#pragma GCC unroll 2
    for (int side = 0; side < 2; ++side) {
      // A captured piece has the last row, of zeros.
      const int added = Perspective{Side(side), mirrored[side]}.feature(piece, position.squares()[number]);
      const int removed = Perspective{Side(side), from.mirrored[side]}.feature(piece, from.squares[number]);
      changes.pieces[count][side].added = added * network.shape.width;
      changes.pieces[count][side].removed = removed * network.shape.width;
      linear += (1 - 2 * side) * (network.linear_weights[added] - network.linear_weights[removed]);
    }
  }
  changes.piece_changes = count;
  return linear;
}

YUEQI_TARGET inline const Ushorts* vectors(const std::int16_t* units) {
  return reinterpret_cast<const Ushorts*>(units);
}

// Works on a block of each perspective at a time, which stays in registers. The sums are unsigned, so that a hostile
// network's wrap in a defined way.
YUEQI_TARGET inline void apply(const Network& network, const FeatureChanges& changes, const std::int16_t* before,
                               std::int16_t* after) {
  constexpr int block = 4;
  const int width = network.shape.width;
  for (int unit = 0; unit < width; unit += block * short_lanes) {
    Ushorts sums[2 * block];
#pragma GCC unroll 8
    for (int at = 0; at < 2 * block; ++at) sums[at] = vectors(before + at / block * width + unit)[at % block];
    const std::int16_t* weights = network.feature_weights.data() + unit;
    for (int change = 0; change < changes.piece_changes; ++change) {
      const auto& rows = changes.pieces[change];
#pragma GCC unroll 8
      for (int at = 0; at < 2 * block; ++at) {
        sums[at] += vectors(weights + rows[at / block].added)[at % block] -
                    vectors(weights + rows[at / block].removed)[at % block];
      }
    }
    if (unit < network.shape.threat_width) {
      const std::int8_t* bytes = network.threat_weights.data() + unit;
      for (int change = 0; change < changes.threat_changes; ++change) {
#pragma GCC unroll 8
        for (int at = 0; at < 2 * block; ++at) {
          const FeatureChanges::Rows& rows = changes.threats[at / block][change];
          sums[at] += ops::widened(bytes + rows.added + at % block * short_lanes) -
                      ops::widened(bytes + rows.removed + at % block * short_lanes);
        }
      }
    }
#pragma GCC unroll 8
    for (int at = 0; at < 2 * block; ++at)
      reinterpret_cast<Ushorts*>(after + at / block * width + unit)[at % block] = sums[at];
  }
}

YUEQI_TARGET inline Ushorts clipped(const std::int16_t* units) {
  return Ushorts(within(*reinterpret_cast<const Shorts*>(units), 0, Network::hidden_scale));
}

YUEQI_TARGET inline Ushorts product(const std::int16_t* units, int half) {
  return (clipped(units) * clipped(units + half) + 256) >> 9;
}

// A layer of `outputs` sums over 2 * `pairs` bytes.
template <int outputs, int chains>
YUEQI_TARGET inline void weigh_bytes(const std::uint16_t* inputs, int pairs, const std::int8_t* weights,
                                     const std::int32_t* biases, Ints* sums) {
  constexpr int per_group = outputs / int_lanes;
  // Several groups of four inputs at a time, so that `chains` additions need not wait for one another.
  constexpr int groups = std::max(chains / per_group, 1);
  Ints parts[groups * per_group];
#pragma GCC unroll 8
  for (Ints& part : parts) part = Ints{};
  const auto* next = reinterpret_cast<const Ints*>(weights);
  for (int pair = 0; pair < pairs; pair += 2 * groups) {
#pragma GCC unroll 8
    for (int part = 0; part < groups * per_group; ++part) {
      std::int32_t four = 0;
      std::memcpy(&four, inputs + pair + 2 * (part / per_group), sizeof four);
      parts[part] = ops::add_dot4(parts[part], Ints{} + four, *next++);
    }
  }
#pragma GCC unroll 8
  for (int part = 0; part < per_group; ++part) {
    Ints sum = reinterpret_cast<const Ints*>(biases)[part];
#pragma GCC unroll 8
    for (int group = 0; group < groups; ++group) sum += parts[group * per_group + part];
    sums[part] = sum;
  }
}

// One of the outputs. Each input fits a short.
YUEQI_TARGET inline int weigh_last(const Ints* inputs, const std::int16_t* weights) {
  Ints sum{};
#pragma GCC unroll 12
  for (int part = 0; part < Network::last_width / int_lanes; ++part)
    sum += ops::times_shorts(inputs[part], weights + part * int_lanes);
  return ops::total_of(sum);
}

// The second layer's inputs from that unit on, a byte of each perspective's in turn.
YUEQI_TARGET inline Ushorts paired_products(const std::int16_t* mover, const std::int16_t* other, int unit, int half) {
  return product(mover + unit, half) | product(other + unit, half) << 8;
}

// The layers after the accumulators.
YUEQI_TARGET inline Assessment later_layers(const Network& network, int bucket, const std::int16_t* mover,
                                            const std::int16_t* other) {
  constexpr int second_width = Network::second_width;
  constexpr int third_width = Network::third_width;
  constexpr int second_unit = Network::byte_scale * Network::second_scale;
  constexpr int third_unit = Network::byte_scale * Network::third_scale;

  const int half = network.shape.width / 2;
  alignas(64) std::uint16_t products[NetworkShape::widest / 2];
  for (int unit = 0; unit < half; unit += short_lanes) {
    *reinterpret_cast<Ushorts*>(products + unit) = paired_products(mover, other, unit, half);
  }

  constexpr int narrow = second_width / int_lanes;
  Ints second[narrow];
  weigh_bytes<second_width, 8>(products, half, &network.second_weights[bucket * 2 * half * second_width],
                               &network.second_biases[bucket * second_width], second);
  alignas(64) std::uint16_t activations[second_width];
#pragma GCC unroll 4
  for (int part = 0; part < narrow; ++part) {
    const Ints sum = within(second[part], -second_unit, second_unit);
    const Ints both = (within(sum, 0, second_unit) + 64) >> 7 | (sum * sum + (1 << 20)) >> 21 << 8;
    const auto pairs = __builtin_convertvector(both, ops::HalfUshorts);
    std::memcpy(activations + part * int_lanes, &pairs, sizeof pairs);
  }

  Ints last[3 * narrow];
  weigh_bytes<third_width, 4>(activations, second_width,
                              &network.third_weights[bucket * 2 * second_width * third_width],
                              &network.third_biases[bucket * third_width], last);
#pragma GCC unroll 4
  for (int part = 0; part < narrow; ++part) {
    constexpr int largest = Network::largest_skip * third_unit;
    last[part] = within(last[part], 0, third_unit);
    last[narrow + part] = within(last[narrow + part], 0, third_unit);
    last[2 * narrow + part] = within(second[part] >> 1, -largest, largest);
  }
  const int output = weigh_last(last, &network.output_weights[bucket * Network::last_width]);
  const int logarithm = weigh_last(last, &network.error_weights[bucket * Network::last_width]) / third_unit;
  return {output / (third_unit * Network::last_scale / Network::score_per_logit),
          error_class_of(logarithm + network.error_biases[bucket])};
}

YUEQI_TARGET Assessment score(const Network& network, const Position& position, const ThreatSlots& threats,
                              Accumulator& target, const Accumulator& parent, const Accumulator& latest) {
  const auto mirrors = [&](Side side) {
    return perspective_of(side, position.king(side), network.shape.mirrors_by_king).mirror;
  };
  const std::array mirrored{mirrors(Side::red), mirrors(Side::black)};
  const std::array choices{difference(parent, position, threats, mirrored),
                           difference(target, position, threats, mirrored),
                           difference(latest, position, threats, mirrored)};
  const int cheapest = std::min({4 * cost_of(choices[0]), 4 * cost_of(choices[1]) + 1, 4 * cost_of(choices[2]) + 2});
  const Difference& found = choices[cheapest & 3];

  FeatureChanges changes;
  target.linear = found.from->linear + list_changes(network, found, position, threats, mirrored, changes);
  apply(network, changes, found.from->units, target.units);
  target.threats = threats;
  std::memcpy(target.squares.data(), position.squares().data(), sizeof target.squares);
  target.mirrored = mirrored;

  const int us = index(position.side_to_move());
  const int bucket = bucket_of(position.pieces(), network.shape.buckets);
  const int width = network.shape.width;
  const int linear = (1 - 2 * us) * target.linear + network.output_biases[bucket];
  Assessment assessment = later_layers(network, bucket, target.units + us * width, target.units + (us ^ 1) * width);
  assessment.score += linear / Network::linear_scale;
  return assessment;
}

YUEQI_TARGET inline Ints add_row(Ints sum, const Ints* inputs, const std::int8_t* row) {
#pragma GCC unroll 8
  for (std::size_t part = 0; part < MoveFeatures::inputs / sizeof(Ints); ++part)
    sum = ops::add_dot4(sum, inputs[part], reinterpret_cast<const Ints*>(row)[part]);
  return sum;
}

YUEQI_TARGET void find_policy(const Network& network, const Position& position, const Accumulator& accumulator,
                              const AttackMaps& attacks, std::span<const Move> moves, int* policies) {
  constexpr int parts = MoveFeatures::inputs / sizeof(Ints);
  const Side us = position.side_to_move();
  const int width = network.shape.width;
  Ints inputs[parts];
#pragma GCC unroll 8
  for (int part = 0; part < parts; ++part) {
    inputs[part] = Ints(paired_products(accumulator.units + index(us) * width, accumulator.units + index(~us) * width,
                                        part * short_lanes, width / 2));
  }
  const std::int8_t* weights = network.policy_weights.data();
  MoveDescriber describer(position, attacks, {us, accumulator.mirrored[index(us)]});
  int leaving = -1;
  Ints for_leaving{};
  for (std::size_t at = 0; at < moves.size(); ++at) {
    const MoveFeatures move = describer.describe(moves[at]);
    if (std::exchange(leaving, move.leaving) != move.leaving) for_leaving = add_row(Ints{}, inputs, weights + leaving);
    const Ints sum = add_row(for_leaving, inputs, weights + move.arriving);
    policies[at] = ops::total_of(sum) + Network::byte_scale * (weights[move.step] + weights[move.change]);
  }
  turn_into_policy(std::span(policies, moves.size()));
}

constexpr Accumulators::Kernels kernels{score, find_policy};

#undef YUEQI_TARGET

#include "engine/checkers/eval/network.h"

#include <algorithm>

#include "engine/base/bytes.h"
#include "engine/base/files.h"
#include "engine/simd/vectorised.h"

namespace yueqi::embedded {
std::string_view checkers_network();
}

namespace yueqi::checkers {
namespace {

using features::gain_slot;
using features::hidden_count;
using features::man_input;
using features::origin_output;
using features::score_output;
using features::sum_count;
using features::SurveyInputs;
using features::target_output;

constexpr std::uint32_t format_version = 1;

int in_hundredths(int scaled) { return scaled * one_move / Network::output_scale; }

}  // namespace

std::shared_ptr<const Network> Network::embedded() {
  static const std::shared_ptr<const Network> network = parse(embedded::checkers_network());
  return network;
}

std::shared_ptr<const Network> Network::parse(std::string_view bytes) {
  ByteReader reader(bytes);
  reader.expect_header(magic, format_version, "Chinese-checkers network");
  auto network = std::make_shared<Network>();
  for_each_row(*network, [&](std::span<std::int16_t> row, bool /*first_layer*/) { reader.numbers(row); });
  reader.expect_checksum();
  return network;
}

std::shared_ptr<const Network> Network::load(const std::string& file) {
  return parse_file(to_path(file), size_limit, parse);
}

std::string Network::to_bytes() const {
  std::string bytes(magic);
  append_number(bytes, format_version);
  for_each_row(*this, [&](std::span<const std::int16_t> row, bool /*first_layer*/) { append_numbers(bytes, row); });
  append_number(bytes, checksum(bytes));
  return bytes;
}

void Network::refresh(Accumulator& accumulator, const Position& position, Army viewer) const {
  accumulator = {};
  for (const Army army : position.seats()) {
    for (const Cell cell : position.men(army)) {
      const int input = man_input(viewer, army, cell);
      for (int sum = 0; sum < sum_count; ++sum) accumulator.sums[sum] += inputs[input][sum];
      accumulator.shortcut += shortcuts[input];
    }
  }
}

void Network::advance(Accumulator& next, const Accumulator& last, Army viewer, Move own, Move reply) const {
  // A pass begins and ends on the same cell, so its two rows cancel.
  const int own_from = man_input(viewer, viewer, origin(own));
  const int own_to = man_input(viewer, viewer, target(own));
  const int reply_from = man_input(viewer, opposite(viewer), origin(reply));
  const int reply_to = man_input(viewer, opposite(viewer), target(reply));
  vectorised([&] {
    std::int16_t* __restrict const sums = next.sums.data();
    for (int sum = 0; sum < sum_count; ++sum) {
      sums[sum] = static_cast<std::int16_t>(last.sums[sum] + inputs[own_to][sum] - inputs[own_from][sum] +
                                            inputs[reply_to][sum] - inputs[reply_from][sum]);
    }
  });
  next.shortcut = last.shortcut + shortcuts[own_to] - shortcuts[own_from] + shortcuts[reply_to] - shortcuts[reply_from];
}

int Network::evaluate(const Accumulator& accumulator, const Position& position, const Rules& rules,
                      Hidden& hidden) const {
  const SurveyInputs survey_inputs(position, rules);
  const int score = vectorised([&] {
    auto sums = accumulator.sums;
    int shortcut = accumulator.shortcut;
    for (const int input : survey_inputs) {
      for (int sum = 0; sum < sum_count; ++sum) sums[sum] += inputs[input][sum];
      shortcut += shortcuts[input];
    }
    for (std::int16_t& sum : sums) sum = std::min<std::int16_t>(std::max<std::int16_t>(sum, 0), input_scale - 1);
    for (int unit = 0; unit < hidden_count; ++unit) {
      const auto product = static_cast<std::uint16_t>(sums[unit] * sums[unit + hidden_count] + input_scale / 2);
      hidden.values[unit] = static_cast<std::int16_t>(product / input_scale);
    }
    return in_hundredths(shortcut + output(hidden, score_output(position)));
  });
  return std::clamp(score, -highest_evaluation, highest_evaluation);
}

int Network::evaluate(const Position& position, const Rules& rules) const {
  Accumulator accumulator;
  Hidden hidden;
  refresh(accumulator, position, position.mover());
  return evaluate(accumulator, position, rules, hidden);
}

void Network::rate_moves(const Hidden& hidden, Army mover, std::span<const Move> moves, std::span<int> promises) const {
  vectorised([&] {
    Cell from = Cell::none;
    int from_output = 0;
    for (std::size_t place = 0; place < moves.size(); ++place) {
      const Move move = moves[place];
      if (origin(move) != from) from_output = output(hidden, origin_output(mover, move));
      from = origin(move);
      promises[place] =
          in_hundredths(from_output + output(hidden, target_output(mover, move)) + gain_biases[gain_slot(mover, move)]);
    }
  });
}

int Network::output(const Hidden& hidden, int which) const {
  int sum = 0;
  for (int unit = 0; unit < hidden_count; ++unit) sum += hidden.values[unit] * outputs[which][unit];
  return sum / input_scale + output_biases[which];
}

}  // namespace yueqi::checkers

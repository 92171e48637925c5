#include "engine/checkers/search/stakes.h"

#include <algorithm>
#include <cmath>

#include "engine/checkers/rules/sides.h"

namespace yueqi::checkers {
namespace {

// A maximum that the runners-up raise a little if they are within about `softness` of it.
float soft_maximum(std::span<const float> numbers, float softness) {
  const float most = std::ranges::max(numbers);
  if (numbers.size() == 1) return most;
  float sum = 0;
  for (const float number : numbers) sum += std::exp((number - most) / softness);
  return most + softness * std::log(sum);
}

// The armies that have won, or have taken the first place in a game that goes on.
ArmySet first_placed(const Position& position, const Outcome& outcome) {
  ArmySet armies = outcome.winners();
  for (const Army army : position.seats()) armies |= outcome.places[army] == 1 ? only(army) : 0;
  return armies;
}

}  // namespace

Stakes::Stakes(const Position& root, const Rules& rules, const Parameters& parameters)
    : parameters_(parameters), for_places_(rules.places && plays_on(root, rules)), all_sides_(side_count(root, rules)) {
  for (const Army army : root.seats()) {
    const ArmySet side = side_of(root, rules, army);
    if (first_of(side) == army && (side & ~root.retired()) != 0) sides_[side_count_++] = side;
  }
}

Stakes::BySide Stakes::finishing_times(const Position& position, const Forecast& forecast, float spread) const {
  const auto seats = static_cast<float>(position.seat_count());
  BySide times{};
  for (int side = 0; side < side_count_; ++side) {
    BySide members{};
    std::size_t count = 0;
    for (ArmySet left = sides_[side]; left != 0; left &= left - 1) {
      const Army army = first_of(left);
      if (forecast[army] > 0)
        members[count++] = forecast[army] + static_cast<float>(position.plies_until(army)) / seats;
    }
    times[side] = count > 0 ? soft_maximum({members.data(), count}, spread) : 1 - 1 / seats;
  }
  return times;
}

float Stakes::lead_of(int side, const BySide& times, float spread) const {
  if (side_count_ == 1) return -times[side];
  BySide deficits{};
  std::size_t rivals = 0;
  float total = 0;
  for (int rival = 0; rival < side_count_; ++rival) {
    if (rival != side) total += deficits[rivals++] = times[side] - times[rival];
  }
  if (for_places_) return -total / static_cast<float>(rivals);
  const float softness = spread + static_cast<float>(parameters_.rival_blend) / one_move;
  return softness * std::log(static_cast<float>(rivals)) - soft_maximum({deficits.data(), rivals}, softness);
}

float Stakes::share_beaten(int side, const BySide& times, float spread, const Outcome& outcome) const {
  const auto rivals = static_cast<float>(std::max(side_count_ - 1, 1));
  const int place = outcome.places[first_of(sides_[side])];
  if (place > 0) return static_cast<float>(all_sides_ - place) / rivals;
  float beaten = 0;
  for (int rival = 0; rival < side_count_; ++rival) {
    if (rival == side || outcome.places[first_of(sides_[rival])] > 0) continue;
    beaten += 1 / (1 + std::exp(std::min((times[side] - times[rival]) / spread, 50.0F)));
  }
  return beaten / rivals;
}

Prospects Stakes::weigh(const Position& position, const Forecast& forecast, const Outcome& outcome) const {
  float soonest = Forecaster::most_moves_to_go;
  for (int side = 0; side < side_count_; ++side) {
    float last = 0;
    for (ArmySet left = sides_[side]; left != 0; left &= left - 1) last = std::max(last, forecast[first_of(left)]);
    if (last > 0) soonest = std::min(soonest, last);
  }
  // The error of a forecast grows with the root of the moves that remain.
  const float spread = static_cast<float>(parameters_.spread) / one_move * std::sqrt(soonest - 0.8F);
  const BySide times = finishing_times(position, forecast, spread);
  const float first_time = *std::min_element(times.begin(), times.begin() + side_count_);
  BySide odds{};
  float all_odds = 0;
  for (int side = 0; side < side_count_; ++side) {
    all_odds += odds[side] = outcome.is_over() ? 1 : std::exp((first_time - times[side]) / spread);
  }

  const ArmySet winners = first_placed(position, outcome);
  const float prize = static_cast<float>(parameters_.prize) / one_move;
  Prospects prospects;
  for (const Army army : position.seats()) prospects.chances[army] = is_among(army, winners) ? 1 : 0;
  for (int side = 0; side < side_count_; ++side) {
    const float chance = winners == 0 ? odds[side] / all_odds : prospects.chances[first_of(sides_[side])];
    float lead = lead_of(side, times, spread);
    // A game that is cut short takes the lead from all but its winner.
    if (outcome.is_over()) lead = chance == 1 ? std::max(lead, 0.0F) : for_places_ ? lead : std::min(lead, 0.0F);
    // Among many armies a lead below 0 is usual and far from lost, so a draw is nothing to seek.
    const float share = outcome.is_over() && winners == 0 ? -1 : chance;
    const float value = lead + prize * (for_places_ ? share_beaten(side, times, spread, outcome) : share);
    for (ArmySet left = sides_[side]; left != 0; left &= left - 1) {
      const Army army = first_of(left);
      prospects.leads[army] = lead;
      prospects.chances[army] = chance;
      prospects.values[army] = value;
    }
  }
  return prospects;
}

void set_chances(Line& line, const Position& position, const ByArmy<float>& chances) {
  constexpr int certain = 1000;
  line.chances.clear();
  for (const Army army : position.seats())
    line.chances.push_back(static_cast<int>(std::lround(certain * chances[army])));
  const int own = line.chances[position.seat_of(position.mover())];
  line.wdl = Wdl{own, 0, certain - own};
}

}  // namespace yueqi::checkers

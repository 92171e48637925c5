#include "tools/train/checkers/multiplayer_games.h"

#include "engine/checkers/search/move_order.h"
#include "tools/train/checkers/contestant.h"

namespace yueqi::checkers::training {
namespace {

constexpr int most_rounds = 90;
constexpr int rounds_after_first_finish = 14;
constexpr int policy_noise = 150;         // lets a move that the network neglects be tried now and then
constexpr float advice_softness = 0.12F;  // in moves: what costs a move all but a third of its share
constexpr int straying_permille = 15;

// Small games come more often, since they yield fewer samples. Two armies face to face have their own network.
Position random_start(Random& random) {
  constexpr std::array usual = {"1,2", "1,2", "1,2", "1,3", "1,3", "1,3", "1,3", "3", "3", "3", "4", "6"};
  if (random.below(12) != 0) return start_position(parse_seats(usual[random.below(usual.size())]));
  while (true) {
    std::vector<Army> armies;
    std::ranges::copy_if(all_armies, std::back_inserter(armies), [&](Army) { return random.below(2) == 0; });
    if (armies.size() > 1 && multiplayer_features::describe(start_position(armies))) return start_position(armies);
  }
}

void play_on(Position& position, Move move) {
  position.make(move);
  for (const Army army : position.seats()) {
    if (!position.is_retired(army) && position.has_finished(army)) position.retire(army);
  }
}

float lead_over_average(const Position& position, const Forecast& forecast, Army army) {
  float rivals = -forecast[army];
  for (const Army seat : position.seats()) rivals += forecast[seat];
  return rivals / static_cast<float>(position.seat_count() - 1) - forecast[army];
}

// Tries the policy's best moves. The sample gets them as its advice, and the forecast after the best as its label.
MultiplayerSample look_ahead(const MultiplayerNetwork& network, const Position& position, Random& random) {
  static constexpr Rules rules;
  Forecaster forecaster(Classic::embedded(), &network, position, rules);
  MultiplayerSample sample{position};
  MoveOrder order(position, rules);
  if (position.is_retired(position.mover()) || order.moves().front() == Move::pass) {
    Position next = position;
    next.make(Move::pass);
    sample.moves_to_go = forecaster.forecast(next);
    return sample;
  }
  forecaster.forecast(position);
  forecaster.policy(position, order.moves(), order.logits());
  for (int& logit : order.logits()) logit += static_cast<int>((random.next() & 255) * policy_noise / 256);
  order.rank(Move::none, nullptr, 0);
  Advice* const advice = sample.advice.data();
  while (sample.advice_count < MultiplayerSample::most_advice) {
    const Move move = order.next();
    if (move == Move::none) break;
    Position next = position;
    play_on(next, move);
    const Forecast forecast = forecaster.forecast(next, {&move, 1});
    Advice& tried = advice[sample.advice_count++] = {move, lead_over_average(next, forecast, position.mover())};
    if (tried.share < advice[0].share) continue;
    std::swap(tried, advice[0]);
    sample.moves_to_go = forecast;
  }
  const float best_lead = advice[0].share;
  float total = 0;
  const std::span all(advice, sample.advice_count);
  for (Advice& tried : all) total += tried.share = std::exp((tried.share - best_lead) / advice_softness);
  for (Advice& tried : all) tried.share /= total;
  return sample;
}

}  // namespace

std::vector<MultiplayerSample> play_multiplayer_game(const MultiplayerNetwork& network, double lambda, Random& random) {
  Position position = random_start(random);
  const int seats = position.seat_count();
  // Now and then an army plays badly for long, so that the network also learns what weak rivals leave behind.
  ByArmy<int> random_rounds;
  for (const Army army : position.seats()) {
    random_rounds[army] = static_cast<int>(random.below(random.below(12) == 0 ? 24 : 4));
  }

  std::vector<MultiplayerSample> samples;
  std::vector<bool> strayed;
  for (int ply = 0, end = most_rounds * seats; ply < end && position.retired() != position.seated(); ++ply) {
    const MultiplayerSample& sample = samples.emplace_back(look_ahead(network, position, random));
    const Move best = sample.advice_count > 0 ? sample.advice[0].move : Move::pass;
    Move played = best;
    if (best != Move::pass && ply / seats < random_rounds[position.mover()]) {
      played = random_advance(position, moves_of(position, {}, position.mover()), random);
    } else if (best != Move::pass && random.below(1000) < straying_permille) {
      played = sample.advice[random.below(sample.advice_count)].move;
    }
    strayed.push_back(played != best);
    play_on(position, played);
    if (position.retired() != 0) end = std::min(end, ply + rounds_after_first_finish * seats);
  }

  // TD(lambda), which looks past no move that was not thought best.
  const auto ply_lambda = static_cast<float>(std::pow(lambda, 1.0 / seats));
  for (std::size_t ply = samples.size(); ply-- > 0;) {
    MultiplayerSample& sample = samples[ply];
    if (ply + 1 < samples.size() && !strayed[ply]) {
      for (const Army army : position.seats()) {
        sample.moves_to_go[army] += ply_lambda * (samples[ply + 1].moves_to_go[army] - sample.moves_to_go[army]);
      }
    }
    if (!sample.position.is_retired(sample.position.mover())) ++sample.moves_to_go[sample.position.mover()];
  }
  return samples;
}

}  // namespace yueqi::checkers::training

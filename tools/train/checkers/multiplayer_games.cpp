#include "tools/train/checkers/multiplayer_games.h"

#include "engine/checkers/search/move_order.h"
#include "tools/train/checkers/careless.h"
#include "tools/train/checkers/contestant.h"

namespace yueqi::checkers::training {
namespace {

constexpr int most_rounds = 90;
constexpr int rounds_after_first_finish = 14;
constexpr int policy_noise = 150;         // lets a move that the network neglects be tried now and then
constexpr float advice_softness = 0.12F;  // in moves: what costs a move all but a third of its share
constexpr int straying_permille = 15;

constexpr float telling_lag = 6;  // in moves: a rival further behind is not worth hindering
constexpr float team_softness = 1.5F;

struct Party {
  Position position;
  Rules rules;
  ByArmy<std::optional<Careless>> careless;
};

template <typename Choices>
auto one_of(const Choices& choices, Random& random) {
  return choices[random.below(choices.size())];
}

Rules random_rules(Random& random) {
  Rules rules{.goal_lock = random.below(10) == 0, .long_hops = random.below(5) < 2};
  if (random.below(6) == 0) rules.corners = random.below(2) == 0 ? Rules::Corners::pass : Rules::Corners::closed;
  return rules;
}

// Small games come more often than their share of the samples, since they yield fewer.
Position random_start(const Rules& rules, Random& random) {
  constexpr std::array usual = {"2", "2", "2", "1,2", "1,3",       "3", "3", "3",
                                "4", "4", "4", "4",   "1,2,3,4,5", "6", "6", "6"};
  while (true) {
    std::vector<Army> armies;
    std::ranges::copy_if(all_armies, std::back_inserter(armies), [&](Army) { return random.below(2) == 0; });
    if (random.below(16) != 0) armies = parse_seats(one_of(usual, random));
    if (armies.size() > 1 && multiplayer_features::describe(start_position(armies), rules))
      return start_position(armies);
  }
}

Party random_party(Random& random) {
  Party party{.rules = random_rules(random)};
  party.position = random_start(party.rules, random);
  const auto seats = party.position.seats();
  if (seats.size() == 6 && random.below(3) == 0) {
    constexpr std::array teams = {"1+3+5,2+4+6", "1+3+5,2+4+6", "1+3+5,2+4+6", "1+4,2+5,3+6", "1+2+3,4+5+6"};
    party.rules.teams = parse_teams(one_of(teams, random));
  } else if (std::ranges::equal(seats, parse_seats("4")) && random.below(2) == 0) {
    party.rules.teams = parse_teams(one_of(std::array{"1+4,2+5", "1+4,2+5", "1+4,2+5", "1+2,4+5", "1+5,2+4"}, random));
  }
  if (seats.size() == 2 || random.below(party.rules.teams.empty() ? 2 : 8) != 0) return party;
  // At some tables all the careless play alike. One army at least is careful.
  const bool are_alike = random.below(2) == 0;
  const Careless first = Careless::any(random);
  for (const Army army : seats) {
    if (random.below(5) != 0) party.careless[army] = are_alike ? first : Careless::any(random);
  }
  party.careless[one_of(seats, random)].reset();
  return party;
}

Party party_of_kind(TableKind kind, Random& random) {
  while (true) {
    const Party party = random_party(random);
    Habits habits;
    for (const Army army : party.position.seats()) habits[army] = party.careless[army] ? Habit::greedy : Habit::careful;
    if (kind_of_table(party.position, party.rules, habits) == kind) return party;
  }
}

void play_on(Position& position, const Rules& rules, Move move) {
  position.make(move);
  retire_all_finished(position, rules);
}

// A team is as slow as its slowest army, or a little slower.
float time_of(ArmySet side, const Forecast& forecast) {
  if (std::has_single_bit(side)) return forecast[first_of(side)];
  float sum = 0;
  for (; side != 0; side &= side - 1) sum += std::exp(forecast[first_of(side)] / team_softness);
  return team_softness * std::log(sum);
}

// Over the average rival, none of which counts as later than `horizon`.
float lead_over_average(const MultiplayerSample& sample, const Forecast& forecast, float horizon) {
  const Position& position = sample.position;
  const ArmySet own = side_of(position, sample.rules, position.mover());
  float rivals = 0;
  float count = 0;
  for (const Army army : position.seats()) {
    const ArmySet side = side_of(position, sample.rules, army);
    if (side == own || first_of(side) != army) continue;
    rivals += std::min(time_of(side, forecast), horizon);
    ++count;
  }
  return rivals / count - time_of(own, forecast);
}

// The sample's label is the forecast after the move.
void follow(MultiplayerSample& sample, const MultiplayerNetwork& network, Move move) {
  Position next = sample.position;
  play_on(next, sample.rules, move);
  sample.moves_to_go = Forecaster(Classic::embedded(), &network, next, sample.rules, sample.habits).forecast(next);
}

// Tries the policy's best moves. The sample gets them as its advice, and the forecast after the best as its label.
void look_ahead(MultiplayerSample& sample, const MultiplayerNetwork& network, Random& random) {
  const Position& position = sample.position;
  MoveOrder order(position, sample.rules);
  if (position.is_retired(position.mover()) || order.moves().front() == Move::pass) {
    follow(sample, network, Move::pass);
    return;
  }
  Forecaster forecaster(Classic::embedded(), &network, position, sample.rules, sample.habits);
  const float horizon =
      time_of(side_of(position, sample.rules, position.mover()), forecaster.forecast(position)) + telling_lag;
  forecaster.policy(position, order.moves(), order.logits());
  for (int& logit : order.logits()) logit += static_cast<int>((random.next() & 255) * policy_noise / 256);
  order.rank(Move::none, nullptr, 0);
  Advice* const advice = sample.advice.data();
  while (sample.advice_count < MultiplayerSample::most_advice) {
    const Move move = order.next();
    if (move == Move::none) break;
    Position next = position;
    play_on(next, sample.rules, move);
    const Forecast forecast = forecaster.forecast(next, {&move, 1});
    Advice& tried = advice[sample.advice_count++] = {move, lead_over_average(sample, forecast, horizon)};
    if (tried.share < advice[0].share) continue;
    std::swap(tried, advice[0]);
    sample.moves_to_go = forecast;
  }
  const float best_lead = advice[0].share;
  float total = 0;
  const std::span all(advice, sample.advice_count);
  for (Advice& tried : all) total += tried.share = std::exp((tried.share - best_lead) / advice_softness);
  for (Advice& tried : all) tried.share /= total;
}

}  // namespace

std::vector<MultiplayerSample> play_multiplayer_game(const MultiplayerNetwork& network, TableKind kind, double lambda,
                                                     Random& random) {
  Party party = party_of_kind(kind, random);
  Position& position = party.position;
  const Rules& rules = party.rules;
  const auto& careless = party.careless;
  const int seats = position.seat_count();
  // Now and then an army starts badly, so that the network also learns to make the best of that.
  ByArmy<int> random_rounds;
  for (const Army army : position.seats()) {
    random_rounds[army] = static_cast<int>(random.below(random.below(12) == 0 ? 24 : 4));
  }

  std::vector<MultiplayerSample> samples;
  std::vector<bool> strayed;
  std::vector<bool> counted;
  HabitWatch watch;
  for (int ply = 0, end = most_rounds * seats; ply < end && position.retired() != position.seated(); ++ply) {
    MultiplayerSample& sample = samples.emplace_back(MultiplayerSample{position, rules, watch.habits()});
    // The search knows that it is careful itself.
    for (const Army army : position.seats())
      sample.habits[army] = careless[army] ? sample.habits[army] : Habit::careful;
    for (const Army army : position.seats()) sample.careless |= careless[army] ? only(army) : 0;
    Move best = Move::pass;
    if (const auto& player = careless[position.mover()]) {
      best = player->choose(position, rules, random);
      follow(sample, network, best);
      watch.observe(network, position, rules, best);
    } else {
      look_ahead(sample, network, random);
      if (sample.advice_count > 0) best = sample.advice[0].move;
    }
    Move played = best;
    if (sample.advice_count > 0 && ply / seats < random_rounds[position.mover()]) {
      played = random_advance(position, moves_of(position, rules, position.mover()), random);
    } else if (sample.advice_count > 0 && random.below(1000) < straying_permille) {
      played = sample.advice[random.below(sample.advice_count)].move;
    }
    strayed.push_back(played != best);
    // A careless army that is stuck would get an endless forecast, so only its advances count.
    const bool counts = careless[position.mover()] ? played != Move::pass && gain_of(position.mover(), played) > 0
                                                   : !position.is_retired(position.mover());
    counted.push_back(counts);
    play_on(position, rules, played);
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
    if (counted[ply]) ++sample.moves_to_go[sample.position.mover()];
  }
  return samples;
}

}  // namespace yueqi::checkers::training

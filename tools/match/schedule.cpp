#include "tools/match/schedule.h"

#include <algorithm>
#include <numeric>

#include "engine/base/error.h"

namespace yueqi::match {

void Fixture::spread_over(const std::vector<int>& sides_by_seat) {
  std::vector<int> by_seat = sides_by_seat;
  for (int& side : by_seat) side = engines[side];
  engines = by_seat;
}

Schedule::Schedule(int engines, int seats, bool gauntlet, std::int64_t games, Shard shard)
    : seats_(seats), games_(games), shard_(shard) {
  if (engines < 2 || engines > most_engines) fail("a match needs 2 to {} engines, not {}", most_engines, engines);
  if (seats < 2) fail("a match needs a game with at least two seats");
  if (games < 1 || games > most_games) fail("a pairing plays 1 to {} games, not {}", most_games, games);
  if (shard.number < 1 || shard.number > shard.count) fail("there is no shard {}/{}", shard.number, shard.count);
  if (seats > 2) {
    if (engines != 2 && engines != seats) fail("a game for {0} needs 2 or {0} engines, not {1}", seats, engines);
    std::vector<int>& all = pairings_.emplace_back(engines);
    std::iota(all.begin(), all.end(), 0);
    return;
  }
  for (int first = 0; first < (gauntlet ? 1 : engines); ++first) {
    for (int second = first + 1; second < engines; ++second) pairings_.push_back({first, second});
  }
}

std::int64_t Schedule::place_count() const {
  const std::int64_t rounds = (games_ + seats_ - 1) / seats_;
  return (rounds + shard_.count - shard_.number) / shard_.count * round_size();
}

std::int64_t Schedule::game_count() const {
  const std::int64_t places = place_count();
  if (places == 0) return 0;
  const std::int64_t empty_seats = std::max<std::int64_t>((round_of(places - 1) + 1) * seats_ - games_, 0);
  return places - empty_seats * static_cast<std::int64_t>(pairings_.size());
}

bool Schedule::has_game(std::int64_t place) const { return round_of(place) * seats_ + place % seats_ < games_; }

Fixture Schedule::fixture(std::int64_t place) const {
  const std::int64_t round = round_of(place);
  const std::int64_t in_round = place % round_size();
  Fixture fixture{place, round * round_size() + in_round + 1, round, static_cast<int>(in_round / seats_), {}};
  fixture.turn = round * seats_ + place % seats_;
  fixture.engines = pairings_[fixture.pairing];
  const int last = fixture.engines.back();
  fixture.engines.resize(seats_, last);
  std::rotate(fixture.engines.begin(), fixture.engines.end() - place % seats_, fixture.engines.end());
  return fixture;
}

}  // namespace yueqi::match

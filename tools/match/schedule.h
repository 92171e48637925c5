// Who plays which game. Everything follows from a game's place in the order, so nothing is stored for each game.
#pragma once

#include <cstdint>
#include <vector>

#include "tools/match/config.h"

namespace yueqi::match {

// In a round every pairing plays one opening once for each seat, moving on by a seat each time.
struct Fixture {
  std::int64_t place = 0;   // in this shard's order, from 0
  std::int64_t number = 0;  // in the whole match, from 1
  std::int64_t round = 0;   // from 0; also picks the opening
  int pairing = 0;
  std::vector<int> engines;  // by seat
  std::int64_t turn = 0;     // the pairing's games before this one, in all shards

  // Gives each side's engine to all the seats of that side, where the schedule's seats stand for teams.
  void spread_over(const std::vector<int>& sides_by_seat);
};

class Schedule {
 public:
  static constexpr int most_engines = 64;
  static constexpr std::int64_t most_games = 1'000'000'000;

  // `games` is for each pairing. Throws Error if the engines do not fit the seats, or a number is out of range.
  Schedule(int engines, int seats, bool gauntlet, std::int64_t games, Shard shard);

  int seats() const { return seats_; }
  // The engines of each pairing, each named once.
  const std::vector<std::vector<int>>& pairings() const { return pairings_; }

  // This shard's games lie at places below place_count(). Where `games` cuts the last round short, some stay empty.
  std::int64_t place_count() const;
  std::int64_t game_count() const;
  std::int64_t round_size() const { return static_cast<std::int64_t>(pairings_.size()) * seats_; }
  bool has_game(std::int64_t place) const;
  Fixture fixture(std::int64_t place) const;

 private:
  std::int64_t round_of(std::int64_t place) const { return place / round_size() * shard_.count + shard_.number - 1; }

  int seats_;
  std::int64_t games_;
  Shard shard_;
  std::vector<std::vector<int>> pairings_;
};

}  // namespace yueqi::match

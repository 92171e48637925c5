#include "tools/rating/rating_list.h"

#include <doctest/doctest.h>

#include <cmath>

#include "engine/base/random.h"

namespace yueqi::match {
namespace {

using Meetings = std::vector<Meeting>;

doctest::Approx about(double elo) { return doctest::Approx(elo).epsilon(1e-3); }
double odds_elo(double odds) { return 400 * std::log10(odds); }
bool holds(const Interval& interval, double value) { return interval.low <= value && value <= interval.high; }

// The same results with each colour.
void meet(Meetings& meetings, int player, int opponent, int wins, int draws, int losses) {
  meetings.push_back({player, opponent, true, wins, draws, losses});
  meetings.push_back({opponent, player, true, losses, draws, wins});
}

struct Simulation {
  int players;
  int games;           // in all, between players drawn at random
  double draws;        // their share between equals
  int neighbours = 0;  // above 0: a player meets only the next few
};

// The share of the intervals that hold the true rating, and of those that hold Red's true advantage.
std::pair<double, double> coverage(const Simulation& plan, int runs, bool is_anchored) {
  Random random(11);
  double covered = 0;
  double advantages = 0;
  for (int run = 0; run < runs; ++run) {
    std::vector<double> truth(plan.players);
    double average = 0;
    for (double& elo : truth) average += (elo = 400 * random.fraction()) / plan.players;
    Meetings meetings;
    for (int game = 0; game < plan.games; ++game) {
      int red = static_cast<int>(random.below(plan.players - (plan.neighbours > 0)));
      int black = (red + 1 + static_cast<int>(random.below(plan.neighbours > 0 ? plan.neighbours : plan.players - 1))) %
                  plan.players;
      if (random.below(2) == 0) std::swap(red, black);
      const double score = 1 / (1 + std::pow(10, (truth[black] - truth[red] - 35) / 400));
      const double drawn = 2 * plan.draws * std::min(score, 1 - score);
      const double roll = random.fraction();
      const bool is_win = roll >= drawn && roll < score + drawn / 2;
      meetings.push_back({red, black, true, is_win, roll < drawn, roll >= drawn && !is_win});
    }
    const RatingList list =
        rate_players(plan.players, meetings, is_anchored ? RatingOptions{Anchor{0, truth[0]}} : RatingOptions{});
    for (int player = 1; player < plan.players; ++player)
      covered += holds(list.players[player].interval, truth[player] - (is_anchored ? 0 : average));
    advantages += list.red_advantage && holds(list.red_advantage->interval, 35);
  }
  return {covered / runs / (plan.players - 1), advantages / runs};
}

TEST_CASE("two players are rated by their odds, with Wilson's interval") {
  Meetings meetings;
  meet(meetings, 0, 1, 30, 0, 10);
  const RatingList list = rate_players(2, meetings, {Anchor{1, 2000}});
  CHECK(list.players[0].elo == about(2000 + odds_elo(3)));
  CHECK(list.players[0].interval.low - 2000 == about(elo_of(share_interval(0.75, 80).low, 2)));
  CHECK(list.players[0].interval.high - 2000 == about(elo_of(share_interval(0.75, 80).high, 2)));
  CHECK(list.players[1].interval.low == 2000);
  CHECK(list.players[1].interval.high == 2000);
  CHECK(list.red_advantage->elo == about(0));
  CHECK(rate_players(2, meetings).players[1].elo == about(-odds_elo(3) / 2));
}

TEST_CASE("leads add up along a chain, and Red's advantage is told from them") {
  Meetings chain;
  meet(chain, 0, 1, 10, 20, 0);
  meet(chain, 1, 2, 30, 0, 10);
  CHECK(rate_players(3, chain, {Anchor{2, 0}}).players[0].elo == about(odds_elo(6)));

  // Odds of 6 with Red and 1.5 with Black are 3 for the player and 2 for the colour.
  const Meetings colours{{0, 1, true, 600, 0, 100}, {1, 0, true, 80, 0, 120}};
  const RatingList list = rate_players(2, colours, {Anchor{1, 0}});
  CHECK(list.players[0].elo == about(odds_elo(3)));
  CHECK(list.red_advantage->elo == about(odds_elo(2)));

  const Meetings always_red{colours[0]};
  CHECK(!rate_players(2, always_red).red_advantage);
  CHECK(rate_players(2, always_red, {Anchor{1, 0}}).players[0].elo == about(odds_elo(6)));
  CHECK(rate_players(2, always_red, {Anchor{1, 0}, odds_elo(2)}).players[0].elo == about(odds_elo(3)));
}

TEST_CASE("variances add up along a long chain too, where they are sampled") {
  constexpr int links = 600;
  Meetings chain;
  for (int player = 0; player < links; ++player) chain.push_back({player, player + 1, false, 2, 0, 2});
  // Four even games give each lead a variance of 1, in natural log odds.
  CHECK(rate_players(links + 1, chain, {Anchor{0, 0}, 0}).players[links].interval.high ==
        doctest::Approx(z95 * std::sqrt(links) * 400 / std::log(10)).epsilon(0.08));
}

TEST_CASE("sampled intervals agree with exact ones for players who lost every game against the rest") {
  Meetings meetings;
  for (int player = 0; player < 3; ++player) {
    meet(meetings, player, (player + 1) % 3, 20, 0, 20);
    meet(meetings, 3 + player, 3 + (player + 1) % 3, 20, 0, 20);
  }
  meet(meetings, 2, 3, 1, 0, 0);
  const ListedRating exact = rate_players(6, meetings, {Anchor{0, 0}, 0}).players[5];
  for (int player = 0; player < 900; ++player)
    meet(meetings, 6 + player, 6 + player / 3 * 3 + (player + 1) % 3, 1, 0, 1);
  const ListedRating sampled = rate_players(906, meetings, {Anchor{0, 0}, 0}).players[5];
  CHECK(sampled.elo == about(exact.elo));
  CHECK(sampled.interval.high - sampled.elo == doctest::Approx(exact.interval.high - exact.elo).epsilon(0.08));
}

TEST_CASE("a perfect score is finite, open at one end, and moves nobody else") {
  Meetings meetings;
  meet(meetings, 0, 1, 3, 0, 1);
  meet(meetings, 2, 0, 5, 0, 0);
  meet(meetings, 2, 1, 5, 0, 0);
  meet(meetings, 3, 1, 0, 0, 5);
  const std::vector<ListedRating> list = rate_players(4, meetings, {Anchor{1, 0}}).players;
  CHECK(list[0].elo == about(odds_elo(3)));
  CHECK(list[2].elo > list[0].elo + 400);
  CHECK((std::isinf(list[2].interval.high) && list[2].interval.low > list[0].elo));
  CHECK(list[3].elo == about(-odds_elo(21)));
  CHECK((std::isinf(list[3].interval.low) && list[3].interval.high < 0));
  CHECK(std::isfinite(rate_players(4, meetings).players[0].interval.high));
}

TEST_CASE("players who are not connected are rated within their groups") {
  Meetings meetings;
  meet(meetings, 0, 1, 3, 0, 1);
  meet(meetings, 2, 3, 1, 1, 1);
  meet(meetings, 3, 4, 1, 1, 1);
  CHECK(rate_players(5, meetings).players[4].group == 0);
  const RatingList list = rate_players(5, meetings, {Anchor{1, 1000}});
  CHECK(list.groups == 2);
  CHECK(list.players[0].elo == about(1000 + odds_elo(3)));
  CHECK(list.players[4].group == 1);
  CHECK(list.players[4].elo == about(0));
}

TEST_CASE("any few games give finite ratings within their intervals") {
  Random random(2);
  for (int run = 0; run < 2000; ++run) {
    const int players = 2 + static_cast<int>(random.below(7));
    Meetings meetings;
    for (int player = 0; player < players + run % 5; ++player) {
      const auto count = [&] {
        return static_cast<std::int64_t>(random.below(2) * random.below(run % 3 == 0 ? 100'000 : 3));
      };
      Meeting meeting{player % players,
                      (player + 1 + static_cast<int>(random.below(players - 1))) % players,
                      true,
                      count(),
                      count(),
                      count()};
      meeting.wins += meeting.games() == 0;
      meetings.push_back(meeting);
    }
    for (const ListedRating& rating : rate_players(players, meetings).players) {
      CAPTURE(run);
      CHECK((std::abs(rating.elo) < 20'000 && holds(rating.interval, rating.elo)));
    }
  }
}

TEST_CASE("in simulated tournaments the intervals hold the truth about 95 times in 100") {
  const auto check = [](const Simulation& plan, int runs, bool is_anchored) {
    const std::pair<double, double> shares = coverage(plan, runs, is_anchored);
    const double ratings = shares.first;
    const double advantage = shares.second;
    CAPTURE(plan.players);
    CAPTURE(plan.games);
    CAPTURE(ratings);
    CHECK((ratings > 0.935 && ratings < 0.975));
    if (runs >= 300) CHECK((advantage > 0.91 && advantage < 0.985));
  };
  check({6, 150, 0}, 400, false);
  check({6, 150, 0.4}, 400, true);
  check({8, 1200, 0.8}, 300, false);
  check({20, 1000, 0.4, 2}, 300, true);
  check({700, 30'000, 0.4}, 2, false);
}

}  // namespace
}  // namespace yueqi::match

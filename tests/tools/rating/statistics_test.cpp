#include "tools/rating/statistics.h"

#include <doctest/doctest.h>

#include <cmath>

#include "engine/base/random.h"

namespace yueqi::match {
namespace {

Tally from_pairs(const std::array<std::int64_t, 5>& pairs) { return Tally::of_pairs(pairs); }

doctest::Approx near(double value) { return doctest::Approx(value).epsilon(1e-4); }

// Each opening favours one colour, so the two games of a pair are not independent.
void play_pair(Tally& tally, double elo, Random& random) {
  const double score = 1 / (1 + std::pow(10, -elo / 400));
  const double bias = 0.15 * random.fraction();
  int points = 0;
  for (const double expected : {score + bias, score - bias}) {
    const double roll = random.fraction();
    const int result = roll < 0.4 ? 1 : roll < 0.4 + expected - 0.2 ? 2 : 0;
    ++(result == 2 ? tally.wins : result == 1 ? tally.draws : tally.losses);
    points += result;
  }
  ++tally.pairs[points];
}

int times_h1_is_accepted(const Sprt& sprt, double elo, int runs) {
  Random random(7);
  int accepted = 0;
  for (int run = 0; run < runs; ++run) {
    Tally tally;
    while (sprt.decide(tally) == Sprt::Decision::none) play_pair(tally, elo, random);
    accepted += sprt.decide(tally) == Sprt::Decision::h1 ? 1 : 0;
  }
  return accepted;
}

TEST_CASE("Elo and its interval match a worked example") {
  // Mean 0.55; variance 0.36875 - 0.55^2 = 0.06625; standard error sqrt(0.06625 / 100) = 0.025739. With this many
  // pairs the normal approximation is close.
  const Rating rating = rate(from_pairs({5, 20, 35, 30, 10}));
  CHECK(rating.elo == near(34.8601));
  CHECK(std::abs(rating.interval.low - -0.31) < 0.5);
  CHECK(std::abs(rating.interval.high - 70.76) < 0.5);
  CHECK(std::abs(rating.superiority - 0.974) < 0.002);  // 1.9426 standard errors
}

TEST_CASE("results without spread still have a finite Elo and an honest interval") {
  const Rating sweep = rate(from_pairs({0, 0, 0, 0, 5}));
  CHECK(sweep.elo == near(400 * std::log10(21.0)));
  CHECK(sweep.interval.low == near(elo_of(std::exp(-z95 * z95 / 10), 2)));  // where -2 log(score^5) is z^2
  CHECK(std::isinf(sweep.interval.high));
  CHECK(rate(from_pairs({5, 0, 0, 0, 0})).elo == near(-sweep.elo));

  const Rating drawn = rate(from_pairs({0, 0, 50, 0, 0}));
  CHECK(drawn.elo == 0);
  CHECK(drawn.interval.high == near(elo_of(1 - std::exp(-z95 * z95 / 100) / 2, 2)));
  CHECK(drawn.superiority == 0.5);

  CHECK(rate({}).elo == 0);
  CHECK(std::isinf(rate({.wins = 1}).interval.low));
}

TEST_CASE("a better result never lowers either end of the interval, up to a clean sweep") {
  Random random(3);
  for (const int pairs : {1, 5, 30}) {
    std::array<std::int64_t, 5> counts{pairs};
    for (Rating before = rate(from_pairs(counts)); counts[4] < pairs;) {
      const std::size_t outcome = random.below(4);
      if (counts[outcome] == 0) continue;
      --counts[outcome];
      ++counts[outcome + 1];
      const Rating after = rate(from_pairs(counts));
      CHECK(after.interval.low >= before.interval.low - 1e-3);
      CHECK(after.interval.high >= before.interval.high - 1e-3);
      CHECK(after.superiority >= before.superiority - 1e-6);
      CHECK((after.interval.low <= after.elo && after.elo <= after.interval.high));
      before = after;
    }
  }
}

TEST_CASE("with many seats an even share is 0 Elo") {
  CHECK(rate({.wins = 10, .losses = 50}, 6).elo == near(0));
  CHECK(rate({.wins = 50, .losses = 50}, 3).elo == near(400 * std::log10(2.0)));
  CHECK(share_interval(0.5, 100).low == near(0.40383));
  CHECK(share_interval(1, 10).low == near(0.72247));
}

TEST_CASE("the log-likelihood ratio matches worked values") {
  const Sprt sprt{.elo0 = 0, .elo1 = 10};
  CHECK(sprt.upper_bound() == near(std::log(19.0)));
  CHECK(sprt.lower_bound() == near(-std::log(19.0)));
  CHECK(sprt.log_likelihood_ratio({}) == 0);
  // With only won and lost pairs it is Wald's ratio for a coin; 10 Elo is a score of 0.514387.
  CHECK(sprt.log_likelihood_ratio(from_pairs({400, 0, 0, 0, 600})) ==
        doctest::Approx(600 * std::log(0.514387 / 0.5) + 400 * std::log(0.485613 / 0.5)).epsilon(1e-3));

  // With many pairs it nears N (s1 - s0) (2 mean - s0 - s1) / (2 variance). Here mean = 0.5125, variance = 0.06547.
  const Tally tally = from_pairs({700, 2100, 4000, 2400, 800});
  CHECK(sprt.log_likelihood_ratio(tally) ==
        doctest::Approx(10000 * 0.014387 * (1.025 - 1.014387) / (2 * 0.06547)).epsilon(0.01));
  // 10 logistic Elo are 10 / (2 sqrt(2 variance)) normalized ones.
  const Sprt normalized{.elo0 = 0, .elo1 = 10 / (2 * std::sqrt(2 * 0.06547)), .normalized = true};
  CHECK(normalized.log_likelihood_ratio(tally) == doctest::Approx(sprt.log_likelihood_ratio(tally)).epsilon(0.01));
}

TEST_CASE("the ratio is finite and has the right sign for lopsided results") {
  for (const Sprt& sprt :
       {Sprt{-1000, 1000}, Sprt{0, 5}, Sprt{-200, 200, 0.05, 0.05, true}, Sprt{0, 5, 0.05, 0.05, true}}) {
    for (const std::int64_t count : {1, 50, 100'000}) {
      const double won = sprt.log_likelihood_ratio(from_pairs({0, 0, 0, 0, count}));
      const double lost = sprt.log_likelihood_ratio(from_pairs({count, 0, 0, 0, 0}));
      CHECK((std::isfinite(won) && won > 0));
      CHECK((std::isfinite(lost) && lost < 0));
      CHECK(sprt.log_likelihood_ratio(from_pairs({0, 0, count, 0, 0})) < 0.01);
    }
  }
}

TEST_CASE("in simulation the interval holds the true Elo 95 times in 100") {
  Random random(1);
  int covered = 0;
  for (int run = 0; run < 2000; ++run) {
    Tally tally;
    for (int pair = 0; pair < 200; ++pair) play_pair(tally, 30, random);
    const Interval interval = rate(tally).interval;
    covered += interval.low < 30 && 30 < interval.high ? 1 : 0;
  }
  CHECK(covered > 1870);
  CHECK(covered < 1930);
}

TEST_CASE("in simulation the SPRT errs about 5 times in 100") {
  const Sprt sprt{.elo0 = 0, .elo1 = 50};
  const int false_passes = times_h1_is_accepted(sprt, 0, 400);
  const int false_failures = 400 - times_h1_is_accepted(sprt, 50, 400);
  for (const int errors : {false_passes, false_failures}) {
    CHECK(errors >= 7);
    CHECK(errors <= 32);
  }
}

}  // namespace
}  // namespace yueqi::match

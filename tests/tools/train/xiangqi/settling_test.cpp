#include "tools/train/xiangqi/settling.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <sstream>

#include "engine/xiangqi/board/attacks.h"
#include "engine/xiangqi/board/fen.h"
#include "engine/xiangqi/board/move_generation.h"
#include "engine/xiangqi/board/move_text.h"
#include "tests/support/corpora.h"
#include "tests/support/places.h"
#include "tools/train/xiangqi/dataset.h"

using namespace yueqi;
using namespace yueqi::training;
using namespace yueqi::testing;

namespace {

// The side to move is well ahead, and wins.
Sample winners_sample(const xiangqi::Position& position, float target = 0.75F) {
  Sample sample{{}, target, 300, 2, position.side_to_move(), *xiangqi::parse_move("e0e1")};
  std::ranges::copy(position.squares(), sample.squares.begin());
  return sample;
}

Sample sample_of(const char* fen) { return winners_sample(xiangqi::parse_fen(fen).position); }

constexpr const char* loose_rook = "2bakab1r/9/9/r8/4p4/9/9/9/R8/1RBAKAB2 w";

std::vector<Sample> settled(std::vector<Sample> samples) {
  Settler(xiangqi::embedded_network()).settle(samples);
  return samples;
}

bool stands_at(const Sample& sample, const xiangqi::Position& position) {
  return sample.side_to_move == position.side_to_move() && std::ranges::equal(sample.squares, position.squares());
}

}  // namespace

TEST_CASE("settling leaves a quiet position with its label and move") {
  const Sample quiet = sample_of("rnbakabnr/9/1c5c1/p1p1p3p/6p2/2P6/P3P1P1P/1C5C1/9/RNBAKABNR w");
  const std::vector<Sample> samples = settled({quiet});
  REQUIRE(samples.size() == 1);
  CHECK(stands_at(samples[0], quiet.position()));
  CHECK(samples[0].target == quiet.target);
  CHECK(samples[0].move == quiet.move);
}

TEST_CASE("settling takes a loose piece, and the label stays with the taker") {
  const std::vector<Sample> samples = settled({sample_of(loose_rook)});
  REQUIRE(samples.size() == 1);
  CHECK(samples[0].side_to_move == xiangqi::Side::black);
  CHECK(xiangqi::count_of(samples[0].position().pieces(xiangqi::Side::black, xiangqi::Kind::rook)) == 1);
  CHECK(samples[0].target == 0.25F);
  CHECK(samples[0].score == -300);
  CHECK(samples[0].half_points == 0);
  CHECK(samples[0].move == xiangqi::Move{});
}

TEST_CASE("of neighbours that settle alike, the last stays") {
  const Sample before = sample_of(loose_rook);
  const std::vector<Sample> samples = settled({before, winners_sample(settled({before}).at(0).position(), 0.125F)});
  REQUIRE(samples.size() == 1);
  CHECK(samples[0].target == 0.125F);
}

TEST_CASE("settling answers a check, and drops a position that a capture mates") {
  const std::vector<Sample> answered = settled({sample_of("3k5/9/9/9/4r4/9/9/9/9/4K4 w")});
  REQUIRE(answered.size() == 1);
  CHECK(xiangqi::to_text(answered[0].position().king(xiangqi::Side::red)) == "f0");
  CHECK(settled({sample_of("n3k4/8R/9/9/9/9/9/9/9/R2K5 w")}).empty());
}

TEST_CASE("a settled corpus is another and a larger one, without a check or a stray move") {
  ThreadPool pool(2);
  std::ostringstream log;
  const Corpus plain({stored_games()}, {}, pool, log);
  const Corpus corpus({stored_games()}, {.settles = true}, pool, log, {}, {xiangqi::embedded_network()});
  CHECK(corpus.fingerprint() != plain.fingerprint());
  const std::vector<Sample> samples = all_samples(corpus);
  CHECK(samples.size() > plain.size());
  CHECK(samples.size() < corpus.size());
  for (const Sample& sample : samples) {
    const xiangqi::Position position = sample.position();
    REQUIRE(xiangqi::checkers_of(position, position.side_to_move()) == 0);
    if (sample.move == xiangqi::Move{}) continue;
    REQUIRE(position.is_empty(sample.move.to()));
    REQUIRE(xiangqi::legal_moves(position).contains(sample.move));
  }
}

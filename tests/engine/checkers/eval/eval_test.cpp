#include <doctest/doctest.h>

#include "engine/base/files.h"
#include "engine/checkers/eval/classic.h"
#include "engine/checkers/eval/forecaster.h"
#include "engine/checkers/eval/network.h"
#include "tests/support/checkers_positions.h"
#include "tests/support/errors.h"
#include "tests/support/places.h"

using namespace yueqi;
using namespace yueqi::checkers;
using namespace yueqi::testing;

namespace {

// The same game from the next corner.
Position turned(const Position& position) {
  Position image;
  for (const Army army : position.seats()) {
    for (const Cell cell : position.men(army)) image.place(clockwise(army, 1), from_view(Army::two, cell));
  }
  image.set_mover(clockwise(position.mover(), 1));
  return image;
}

}  // namespace

TEST_CASE("both checkers evaluations are the same from every corner") {
  Random random(4);
  for (int trial = 0; trial < 40; ++trial) {
    const Position position = scattered(trial % 2 == 0 ? "2" : "3", random);
    Position image = position;
    for (int turn = 1; turn < army_count; ++turn) {
      image = turned(image);
      CHECK(Classic::embedded().evaluate(image, {}, image.mover()) ==
            Classic::embedded().evaluate(position, {}, position.mover()));
      if (trial % 2 == 0)
        CHECK(Network::embedded()->evaluate(image, {}) == Network::embedded()->evaluate(position, {}));
    }
  }
}

TEST_CASE("both checkers evaluations like the army that has moved on") {
  Position position = start_position(parse_seats("2"));
  for (const char* move : {"3445", "1456", "2466", "6676"}) position.shift(Army::one, move_named(move));
  CHECK(Classic::embedded().evaluate(position, {}, Army::one) > one_move);
  CHECK(Network::embedded()->evaluate(position, {}) > one_move);
}

TEST_CASE("the survey finds each man's leap") {
  const Survey survey = survey_of(position_with({{1, "44 54"}, {4, "75"}}), {}, Army::one);
  CHECK(survey.leaps[0] == 2);
  CHECK(survey.leaps[1] == 0);
  CHECK(survey.rear == -4);
  CHECK(survey.second_rear == -3);
}

TEST_CASE("a checkers accumulator that follows the moves equals a fresh one") {
  const auto network = Network::embedded();
  Random random(5);
  Position position = start_position(parse_seats("2"));
  Network::Accumulator followed;
  network->refresh(followed, position, Army::one);
  for (int round = 0; round < 50; ++round) {
    std::array<Move, 2> played{};
    for (Move& move : played) {
      const MoveList moves = legal_moves(position, {});
      move = random.below(8) == 0 ? Move::pass : moves[static_cast<int>(random.below(moves.size()))];
      position.make(move);
    }
    const Network::Accumulator last = followed;
    network->advance(followed, last, Army::one, played[0], played[1]);
    Network::Hidden hidden;
    CHECK(network->evaluate(followed, position, {}, hidden) == network->evaluate(position, {}));
  }
}

TEST_CASE("version 1 checkers networks open, and damaged ones do not") {
  std::string bytes = read_file(fixture("formats/checkers-1.yqcn"), Network::size_limit);
  const auto network = Network::parse(bytes);
  CHECK(network->evaluate(start_position(parse_seats("2")), {}) == 150);
  CHECK(Network::parse(network->to_bytes())->inputs == network->inputs);
  CHECK(contains(error_of([&] { Network::parse(bytes.substr(0, 999)); }), "truncated"));
  CHECK(contains(error_of([&] { Network::parse("YQNN...."); }), "not a Yueqi Chinese-checkers network"));
  bytes[999] ^= 1;
  CHECK(contains(error_of([&] { Network::parse(bytes); }), "checksum"));
}

TEST_CASE("version 2 checkers networks open") {
  const auto network = MultiplayerNetwork::load(path_text(fixture("formats/checkers-crowd-2.yqcn")));
  const Position start = start_position(parse_seats("3"));
  const Rules rules;
  CHECK(Forecaster(Classic::embedded(), network.get(), start, rules).forecast(start)[Army::one] ==
        doctest::Approx(43.127));
  const std::string bytes = read_file(fixture("formats/checkers-crowd-2.yqcn"), Network::size_limit);
  const auto rewritten = MultiplayerNetwork::parse(network->to_bytes());
  const Rules others{.goal_lock = true, .teams = parse_teams("1+3")};
  Habits habits;
  habits[Army::three] = Habit::greedy;
  CHECK(Forecaster(Classic::embedded(), rewritten.get(), start, others, habits).forecast(start)[Army::one] ==
        doctest::Approx(43.127));
  CHECK(contains(error_of([&] { MultiplayerNetwork::parse(bytes.substr(0, 9) + std::string(9000, '\xff')); }),
                 "too large"));
}

TEST_CASE("version 3 checkers networks open, with layers for each kind of table") {
  const auto network = MultiplayerNetwork::load(path_text(fixture("formats/checkers-crowd-3.yqcn")));
  const Position start = start_position(parse_seats("3"));
  const auto moves_to_go = [&](const Rules& rules, Habit habit) {
    Habits habits;
    habits[Army::three] = habit;
    return Forecaster(Classic::embedded(), network.get(), start, rules, habits).forecast(start)[Army::one];
  };
  CHECK(moves_to_go({}, Habit::careful) == doctest::Approx(4.94141));
  CHECK(moves_to_go({}, Habit::greedy) == doctest::Approx(8.98047));
  CHECK(moves_to_go({.teams = parse_teams("1+3")}, Habit::careful) == doctest::Approx(12.958));
  CHECK(moves_to_go({.long_hops = true}, Habit::careful) == doctest::Approx(16.957));
}

TEST_CASE("any row of weights is read as it was written") {
  Random random(4);
  for (int bits = 0; bits <= 16; ++bits) {
    std::array<std::int16_t, 37> row{};
    for (std::int16_t& weight : row) weight = static_cast<std::int16_t>(random.below(1 << bits) - (1 << bits) / 2);
    row[0] = bits % 2 == 0 ? INT16_MIN : INT16_MAX;
    std::string bytes;
    append_coded_row(bytes, row);
    ByteReader reader(bytes);
    std::array<std::int16_t, 37> read{};
    read_coded_row(reader, read);
    CHECK(read == row);
    CHECK(reader.remaining() == 0);
  }
}

TEST_CASE("version 1 classic checkers weights open, and bad ones name their line") {
  const std::string text = read_file(fixture("formats/checkers-classic-1.txt"), Network::size_limit);
  CHECK(Classic::parse(text).weights()[terms::tempo.first] == 50);
  CHECK(Classic::parse(Classic::embedded().to_text()).weights() == Classic::embedded().weights());
  const auto error = [](const std::string& bad) { return error_of([&] { Classic::parse(bad); }); };
  const std::string without_tempo = text.substr(0, text.find("tempo"));
  CHECK(contains(error(""), "no weights"));
  CHECK(contains(error("yueqi-checkers-classic 2"), "line 1: version"));
  CHECK(contains(error(without_tempo), "tempo is missing"));
  CHECK(contains(error(without_tempo + "tempo 1 2"), "line 9: tempo needs 1 weights, not 2"));
  CHECK(contains(error(without_tempo + "tempo 99999"), "not a whole number"));
  CHECK(contains(error(text + "more"), "line 10: unexpected"));
}

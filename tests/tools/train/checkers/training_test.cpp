#include <doctest/doctest.h>

#include "engine/base/files.h"
#include "tests/support/checkers_positions.h"
#include "tests/support/errors.h"
#include "tests/support/places.h"
#include "tools/train/checkers/contestant.h"
#include "tools/train/checkers/fit.h"
#include "tools/train/checkers/learner.h"
#include "tools/train/checkers/multiplayer_games.h"

using namespace yueqi;
using namespace yueqi::checkers;
using namespace yueqi::testing;
using namespace yueqi::checkers::training;

namespace {

std::string contents(const std::string& file) { return read_file(to_path(file), 1 << 20); }
std::string sample_file() { return path_text(fixture("formats/checkers-1.yqcs")); }
std::vector<Sample> fixture_samples(double lambda = 0) { return load_samples(std::array{sample_file()}, lambda); }

}  // namespace

TEST_CASE("version 1 checkers samples open, and damaged ones do not") {
  std::string bytes = contents(sample_file());
  const std::vector<Sample> samples = parse_samples(bytes);
  REQUIRE(samples.size() > 100);
  CHECK(to_bytes(samples) == bytes);
  for (const Sample& sample : samples) CHECK(can_play(sample.mirrored().position(), {}, sample.mirrored().best));
  CHECK(contains(error_of([&] { parse_samples(bytes.substr(0, 100)); }), "truncated"));
  bytes[16] = bytes[17];
  CHECK(contains(error_of([&] { parse_samples(bytes); }), "sample 1 has two men on one cell"));
}

TEST_CASE("with a lambda of 1 a sample's score is that of the next, reversed") {
  const std::vector<Sample> samples = fixture_samples(1);
  for (std::size_t place = 0; place + 1 < samples.size(); ++place) {
    if (samples[place].leads_to_next) CHECK(samples[place].score == -samples[place + 1].score);
  }
}

TEST_CASE("checkers self-play is the same on any number of threads, and feeds the fit and the trainer") {
  const ScratchFolder folder;
  const auto file = [&](const char* name) { return path_text(folder / name); };
  run_selfplay({file("one"), "nodes=100", 3, 1, 1});
  run_selfplay({file("two"), "nodes=100", 3, 1, 2});
  CHECK(contents(file("one")) == contents(file("two")));
  run_fit({{file("one")}, file("classic")});
  run_training({.files = {file("one")}, .output = file("network"), .epochs = 1});
  CHECK(parse_contestant("network=" + file("network") + ",classic=" + file("classic")).style.network != nullptr);
}

TEST_CASE("the checkers fit lowers the error") {
  const std::vector<Sample> samples = fixture_samples();
  CHECK(classic_error(fit_classic(samples), samples) < 0.8 * classic_error(Classic::plain(), samples));
}

TEST_CASE("the checkers learner learns, and its integers agree with its floats") {
  const std::vector<Sample> samples = fixture_samples();
  Random random(8);
  Learner learner(random);
  std::array<Losses, 25> epochs{};
  for (Losses& losses : epochs) {
    for (const Sample& sample : samples) learner.study(sample, losses);
    learner.step(0.003F);
  }
  CHECK(epochs.back().squared_error < epochs.front().squared_error / 2);
  CHECK(epochs.back().surprise < epochs.front().surprise);

  const auto network = learner.quantised();
  Losses disagreement;
  for (Sample sample : samples) {
    sample.score = static_cast<std::int16_t>(network->evaluate(sample.position(), {}));
    learner.test(sample, disagreement);
  }
  CHECK(disagreement.squared_error / disagreement.samples < 16);
  CHECK(Learner(*network).quantised()->to_bytes() == network->to_bytes());
}

TEST_CASE("a contestant's text is checked") {
  CHECK(parse_contestant("level=3,rival_moves=7").style.parameters.rival_moves == 7);
  CHECK(contains(error_of([] { parse_contestant("level=21"); }), "level must be a whole number from 0 to 20"));
  CHECK(contains(error_of([] { parse_contestant("speed=1"); }), "unknown key"));
  CHECK(contains(error_of([] { parse_contestant("nodes"); }), "not KEY=VALUE"));
}

TEST_CASE("the labels of a multiplayer game count the moves that each army goes on to make") {
  Random random(3);
  const std::vector<MultiplayerSample> samples =
      play_multiplayer_game(*MultiplayerNetwork::embedded(), TableKind::careful, 1, random);
  int finishes = 0;
  for (std::size_t ply = 0; ply + 1 < samples.size(); ++ply) {
    const MultiplayerSample& sample = samples[ply];
    const Army mover = sample.position.mover();
    if (sample.position.is_retired(mover)) {
      CHECK(sample.moves_to_go[mover] == 0);
    } else if (samples[ply + 1].position.is_retired(mover)) {
      CHECK(sample.moves_to_go[mover] == 1);
      ++finishes;
    }
  }
  CHECK(finishes > 0);
}

TEST_CASE("multiplayer training repeats itself, and writes a network that takes the place of its own kind") {
  const ScratchFolder folder;
  const std::string first = path_text(folder / "first");
  const std::string second = path_text(folder / "second");
  run_multiplayer_training({.output = first, .games = 8});
  run_multiplayer_training({.output = second, .games = 8});
  CHECK(contents(first) == contents(second));
  run_multiplayer_training({.output = second, .start = first, .games = 8});
  CHECK(contents(first) != contents(second));
  const Style style = parse_contestant("network=" + first).style;
  CHECK(style.multiplayer_network->to_bytes() == contents(first));
  CHECK(style.network == Network::embedded());
  CHECK(style.multiplayer_network->by_kind[1].inputs == MultiplayerNetwork::embedded()->by_kind[1].inputs);
  CHECK_FALSE(std::filesystem::exists(to_path(first + ".unfinished")));
  CHECK(contains(error_of([&] { MultiplayerNetwork::parse(contents(first).substr(0, 5000)); }), "truncated"));
}

TEST_CASE("a contestant takes the search's parameters, and no other key") {
  CHECK(parse_contestant("fpu_reduction=7").style.parameters.fpu_reduction == 7);
  CHECK(contains(error_of([] { parse_contestant("choosing_rivals=1"); }), "unknown key 'choosing_rivals'"));
}

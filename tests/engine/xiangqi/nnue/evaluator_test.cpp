#include "engine/xiangqi/search/evaluator.h"

#include <doctest/doctest.h>

#include <cmath>
#include <set>

#include "engine/base/files.h"
#include "engine/xiangqi/search/wdl.h"
#include "tests/support/errors.h"
#include "tests/support/places.h"
#include "tests/support/random_games.h"

using namespace yueqi;
using namespace yueqi::xiangqi;
using namespace yueqi::testing;

namespace {

std::shared_ptr<const Network> random_network(const NetworkShape& shape) {
  auto network = std::make_shared<Network>(shape);
  Random random(shape.width);
  const auto fill = [&](auto& values, int size) {
    for (auto& value : values) value = static_cast<int>(random.below(2 * size + 1)) - size;
  };
  fill(network->feature_weights, 60);
  fill(network->hidden_biases, 100);
  fill(network->output_weights, 40);
  fill(network->output_biases, 500);
  fill(network->linear_weights, 500);
  fill(network->threat_weights, 20);
  fill(network->second_weights, 30);
  fill(network->third_weights, 127);
  fill(network->second_biases, 4000);
  fill(network->third_biases, 4000);
  fill(network->error_weights, 60);
  for (std::int32_t& bias : network->error_biases) bias = -450;
  fill(network->policy_weights, 12);
  // Only a file leaves out the rows that must be zero.
  return std::make_shared<Network>(parse_network(to_bytes(*network)));
}

int fresh_portable_score(const std::shared_ptr<const Network>& network, const Position& position) {
  return Evaluator(network, Instructions::portable).evaluate(position);
}

// Walks up and down random lines, asking for a score only now and then, as a search does.
int incremental_mistakes(const std::shared_ptr<const Network>& network,
                         Instructions instructions = best_instructions()) {
  Evaluator incremental(network, instructions);
  ClassicEvaluation classic;
  Random random(3);
  Game game;
  incremental.reset(game.position());
  classic.prepare(game.position());
  int mistakes = 0;
  for (int step = 0; step < 1500; ++step) {
    const MoveList moves = legal_moves(game.position());
    if (moves.empty() || game.length() == 120 || (game.length() > 0 && random.below(5) < 2)) {
      game.unmake();
      incremental.pop();
    } else {
      const Move move = moves[random.below(moves.size())];
      incremental.push(game.position(), move);
      game.make(move);
    }
    if (random.below(3) != 0) continue;
    const Position& position = game.position();
    const int expected =
        network ? fresh_portable_score(network, position) : classic.evaluate(position, classic.placement_sum(position));
    mistakes += incremental.evaluate(position) != expected;
  }
  return mistakes;
}

std::vector<Move> quiet_moves(const Position& position) {
  std::vector<Move> quiets;
  for (const Move move : legal_moves(position)) {
    if (position.is_empty(move.to())) quiets.push_back(move);
  }
  return quiets;
}

std::vector<int> policies_of(Evaluator& evaluator, const Position& position, std::span<const Move> moves) {
  std::vector<int> policies(moves.size());
  evaluator.find_policy(position, moves, policies.data());
  return policies;
}

}  // namespace

TEST_CASE("incremental scores on this processor equal portable ones computed afresh") {
  CHECK(incremental_mistakes(nullptr) == 0);
  CHECK(incremental_mistakes(embedded_network()) == 0);
}

TEST_CASE("every instruction set that this processor runs scores a network alike") {
  for (const NetworkShape& shape : {NetworkShape{128, 128, 1, false}, {384, 256, 4, true}}) {
    const auto network = random_network(shape);
    for (const Instructions set : usable_instructions()) {
      CHECK(incremental_mistakes(network, set) == 0);
    }
  }
}

TEST_CASE("every instruction set gives the same errors and policies, whatever was assessed before") {
  const auto network = random_network({});
  std::set<int> errors;
  for (const Instructions set : usable_instructions()) {
    Evaluator kept(network, set);
    visit_random_games(6, 1, 80, [&](const Game& game) {
      const Position& position = game.position();
      const std::vector<Move> moves = quiet_moves(position);
      Evaluator fresh(network, Instructions::portable);
      const Assessment expected = fresh.assess(position);
      CHECK(policies_of(kept, position, moves) == policies_of(fresh, position, moves));
      CHECK(kept.assess(position) == expected);
      errors.insert(expected.error_class);
    });
  }
  CHECK(errors.size() > 1);
}

TEST_CASE("the policies of a position's moves are chances that add up to one, for either colour") {
  Evaluator evaluator(random_network({}));
  visit_random_games(7, 1, 80, [&](const Game& game) {
    std::vector<Move> moves = quiet_moves(game.position());
    if (moves.empty()) return;
    const auto policies = policies_of(evaluator, game.position(), moves);
    double total = 0;
    for (const int policy : policies) total += std::exp2(1.0 * policy / policy_per_bit) / 32;
    CHECK(std::abs(total - 1) < 0.08);
    for (Move& move : moves) move = Move(flipped(move.from()), flipped(move.to()));
    CHECK(policies_of(evaluator, flipped(game.position()), moves) == policies);
  });
}

TEST_CASE("an evaluation without a policy favours no move, and predicts the neutral error") {
  const Position start = Game().position();
  const std::vector<Move> moves = quiet_moves(start);
  const auto stored = [](const char* name) { return load_network(path_text(fixture(name))); };
  for (const auto& network : {{}, stored("formats/network-2.yqnn"), stored("formats/network-3.yqnn")}) {
    Evaluator evaluator(network);
    evaluator.reset(start);
    CHECK(evaluator.assess(start).error_class == Assessment::neutral_class);
    const std::vector<int> policies = policies_of(evaluator, start, moves);
    CHECK(policies == std::vector<int>(moves.size(), policies[0]));
  }
}

TEST_CASE("an assessment survives the hash table") {
  for (const Assessment assessment : {Assessment{0, 0}, {-1, 7}, {-3900, 0}, {3900, 7}})
    CHECK(Assessment::unpacked(assessment.packed()) == assessment);
  CHECK(Assessment::unpacked(Assessment{-9000, 3}.packed()) == Assessment{-3900, 3});
}

TEST_CASE("swapping the colours changes no score, nor mirroring a classic one") {
  visit_random_games(4, 3, 150, [](const Game& game) {
    const Position& position = game.position();
    CHECK(evaluate(flipped(position), embedded_network()) == evaluate(position, embedded_network()));
    CHECK(evaluate(flipped(position), nullptr) == evaluate(position, nullptr));
    CHECK(evaluate(mirrored(position), nullptr) == evaluate(position, nullptr));
  });
}

TEST_CASE("the printed terms add up to the classic score") {
  visit_random_games(5, 1, 100, [](const Game& game) {
    ClassicEvaluation classic;
    classic.prepare(game.position());
    int for_red = 0;
    for (const auto& row : classic.breakdown(game.position())) for_red += row[0] - row[1];
    CHECK(evaluate(game.position(), nullptr) == (game.position().side_to_move() == Side::red ? for_red : -for_red));
  });
}

TEST_CASE("both evaluations know what a rook is worth") {
  const Position rook_up = parse_fen("1nbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w").position;
  CHECK(evaluate(rook_up, nullptr) > 400);
  CHECK(evaluate(rook_up, embedded_network()) > 400);
  CHECK(wdl_of(1500, 32).win > 900);
  CHECK(wdl_of(-1500, 32).loss == wdl_of(1500, 32).win);
}

TEST_CASE("a network file is read back whole, and damage is named") {
  const NetworkShape shape{128, 128, 3, false};
  const std::string bytes = to_bytes(*random_network(shape));
  CHECK(to_bytes(parse_network(bytes)) == bytes);
  CHECK(parse_network(bytes).shape == shape);
  const auto error_with = [&](std::size_t at, char byte) {
    std::string changed = bytes;
    changed[at] = byte;
    return error_of([&] { parse_network(changed); });
  };
  CHECK(contains(error_with(0, 'X'), "not a Yueqi"));
  CHECK(contains(error_with(4, 9), "format 9"));
  CHECK(contains(error_with(8, 65), "width 65"));
  CHECK(contains(error_with(5000, static_cast<char>(bytes[5000] ^ 1)), "checksum"));
  CHECK(contains(error_of([&] { parse_network(bytes.substr(0, 9000)); }), "truncated"));
}

TEST_CASE("networks of every format still open and score as they did") {
  const Position position = parse_fen("2bakab2/9/2n1c4/p1p1p3p/6p2/2P4r1/P3P1P1P/2N1C1N2/3R5/2BAKAB2 w").position;
  const auto score_by = [&](const char* name) { return evaluate(position, load_network(path_text(fixture(name)))); };
  CHECK(score_by("formats/network-4.yqnn") == 451);
  CHECK(score_by("formats/network-3.yqnn") == 533);
  CHECK(score_by("formats/network-2.yqnn") == 382);
  CHECK(score_by("formats/network-1.yqnn") == 345);
}

#include <algorithm>
#include <cstdlib>

#include "engine/core/bytes.h"
#include "engine/core/random.h"
#include "engine/core/text.h"
#include "tools/match/openings.h"

namespace yueqi::match {
namespace {

constexpr int xiangqi_plies = 6;
constexpr int checkers_moves_per_seat = 2;
constexpr int most_attempts = 1000;

// The steps from a checkers cell, written as row and column, to the centre of the board.
int distance_from_centre(std::string_view cell) {
  const auto offset = [](char digit) { return (digit <= '9' ? digit - '0' : digit - 'a' + 10) - 8; };
  const int row = offset(cell[0]);
  const int column = offset(cell[1]);
  return std::max({std::abs(row), std::abs(column), std::abs(row - column)});
}

// Every army starts in a corner, so early in a game its forward moves are those toward the centre.
bool goes_forward(std::string_view move) {
  return move.size() == 4 && move != "pass" && distance_from_centre(move.substr(2)) < distance_from_centre(move);
}

class RandomOpenings final : public Openings {
 public:
  explicit RandomOpenings(const MatchConfig& config)
      : referee_(make_referee(config.variant, config.rules)),
        is_xiangqi_(config.variant.is_xiangqi()),
        plies_(config.openings.plies.value_or(is_xiangqi_ ? xiangqi_plies
                                                          : checkers_moves_per_seat * referee_->seat_count())),
        seed_(config.openings.seed) {}

  PositionText for_round(std::int64_t round) override {
    Random random(checksum(formatted("{} {}", seed_, round)));
    for (int attempt = 0; attempt < most_attempts; ++attempt) {
      PositionText opening = random_line(random);
      if (!referee_->verdict().over) return opening;
    }
    fail("found no balanced random opening of {} plies: ask for fewer", plies_);
  }

  // Another build may judge balance differently, and its first openings then differ.
  std::string fingerprint() override {
    std::string sample;
    for (int round = 0; round < 8; ++round) sample += join(for_round(round).moves) + "\n";
    return formatted("random, {} plies, seed {}, checksum {:016x}", plies_, seed_, checksum(sample));
  }

 private:
  PositionText random_line(Random& random) {
    PositionText line;
    referee_->set_position(line);
    while (std::ssize(line.moves) < plies_ && !referee_->verdict().over) {
      std::vector<std::string> moves = referee_->legal_moves();
      if (!is_xiangqi_ && std::any_of(moves.begin(), moves.end(), goes_forward)) {
        std::erase_if(moves, [](const std::string& move) { return !goes_forward(move); });
      }
      std::sort(moves.begin(), moves.end());
      line.moves.push_back(referee_->play(moves[random.below(moves.size())]));
    }
    return line;
  }

  std::unique_ptr<Referee> referee_;
  bool is_xiangqi_;
  int plies_;
  std::uint64_t seed_;
};

}  // namespace

std::unique_ptr<Openings> make_random_openings(const MatchConfig& config) {
  return std::make_unique<RandomOpenings>(config);
}

}  // namespace yueqi::match

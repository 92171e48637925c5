#include <algorithm>
#include <array>
#include <cstdlib>

#include "engine/base/bytes.h"
#include "engine/base/error.h"
#include "engine/base/random.h"
#include "engine/base/text.h"
#include "tools/match/openings.h"

namespace yueqi::match {
namespace {

constexpr int most_attempts = 1000;

// A side may be ahead by this much. The short search turns most lines away cheaply, and the longer one the rest.
constexpr int largest_lead = 80;
constexpr std::array<std::uint64_t, 2> search_nodes{300, 3000};

// The classic evaluation keeps the openings the same when the network changes.
std::unique_ptr<Player> make_judge(const MatchConfig& config) {
  if (!traits_of(config.variant).openings_can_lose) return nullptr;
  return make_player(config.variant,
                     {.hash_megabytes = 1, .use_network = false, .use_vault = false, .rules = config.rules});
}

class RandomOpenings final : public Openings {
 public:
  explicit RandomOpenings(const MatchConfig& config)
      : referee_(make_referee(config.variant, config.rules)),
        judge_(make_judge(config)),
        plies_(config.openings.plies.value_or(traits_of(config.variant).opening_rounds * referee_->seat_count())),
        seed_(config.openings.seed) {}

  PositionText for_round(std::int64_t round) override {
    Random random(checksum(formatted("{} {}", seed_, round)));
    for (int attempt = 0; attempt < most_attempts; ++attempt) {
      PositionText opening = random_line(random);
      if (!referee_->verdict().over && is_balanced(opening)) return opening;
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
      std::vector<std::string> moves = referee_->opening_moves();
      std::sort(moves.begin(), moves.end());
      line.moves.push_back(referee_->play(moves[random.below(moves.size())]));
    }
    return line;
  }

  // The referee is at the end of the opening.
  bool is_balanced(const PositionText& opening) {
    if (!judge_ || opening.moves.empty()) return true;
    judge_->new_game();
    return std::all_of(search_nodes.begin(), search_nodes.end(), [&](std::uint64_t nodes) {
      SearchControl control;
      const Report report = judge_->search(*referee_, {.nodes = nodes}, control, {});
      return !report.lines.empty() && std::abs(report.lines.front().score.value) <= largest_lead;
    });
  }

  std::unique_ptr<Referee> referee_;
  std::unique_ptr<Player> judge_;  // none where any line will do
  int plies_;
  std::uint64_t seed_;
};

}  // namespace

std::unique_ptr<Openings> make_random_openings(const MatchConfig& config) {
  return std::make_unique<RandomOpenings>(config);
}

}  // namespace yueqi::match

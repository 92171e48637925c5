#include "vault/database/habits.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace yueqi::vault {
namespace {

constexpr std::size_t most_habits = 5;

// `weigh` gives more than 0 for a line that counts.
template <typename Weigher>
std::vector<Habit> weightiest(const OpeningTree& tree, const Weigher& weigh) {
  std::multimap<double, Habit, std::greater<>> ranked;
  visit_lines(tree, [&](std::span<const Move> line, const OpeningNode& node, const OpeningNode& parent) {
    Habit habit{{line.begin(), line.end()}, node.tally, node.recent, parent.recent, node.earlier, parent.earlier};
    if (const double weight = weigh(habit); weight > 0) ranked.emplace(weight, std::move(habit));
  });
  std::vector<Habit> habits;
  for (const auto& entry : ranked) {
    const auto overlaps = [&](const Habit& other) {
      const auto [own, others] = std::ranges::mismatch(entry.second.line, other.line);
      return own == entry.second.line.end() || others == other.line.end();
    };
    if (habits.size() < most_habits && std::ranges::none_of(habits, overlaps)) habits.push_back(entry.second);
  }
  return habits;
}

// How far a move's share of some games is above its share of others, in standard errors.
double rise(int games, int chances, int other_games, int other_chances) {
  if (games < 2 || other_chances < 2) return 0;
  const double share = 1.0 * games / chances;
  const double other = 1.0 * other_games / other_chances;
  if (share < 3 * other || share < other + 0.2) return 0;
  const double pooled = 1.0 * (games + other_games) / (chances + other_chances);
  const double errors = (share - other) / std::sqrt(pooled * (1 - pooled) * (1.0 / chances + 1.0 / other_chances));
  constexpr double beyond_chance = 1.5;
  return errors >= beyond_chance ? errors : 0;
}

}  // namespace

void visit_lines(const OpeningTree& tree,
                 const std::function<void(std::span<const Move>, const OpeningNode&, const OpeningNode&)>& visit) {
  std::vector<Move> line;
  const std::function<void(const OpeningNode&)> descend = [&](const OpeningNode& parent) {
    for (const OpeningNode& node : parent.next) {
      line.push_back(node.move);
      visit(line, node, parent);
      descend(node);
      line.pop_back();
    }
  };
  descend(tree.root);
}

std::vector<Habit> worst_lines(const OpeningTree& tree) {
  return weightiest(tree, [&](const Habit& habit) {
    const int games = habit.tally.decided();
    return games < 2 ? 0 : (tree.root.tally.score() - habit.tally.score()) * std::sqrt(games);
  });
}

std::vector<Habit> taken_up(const OpeningTree& tree) {
  return weightiest(tree, [&](const Habit& habit) {
    if (last_mover(habit.line) != tree.side) return 0.0;
    return rise(habit.recent, habit.recent_chances, habit.earlier, habit.earlier_chances);
  });
}

std::vector<Habit> dropped(const OpeningTree& tree) {
  return weightiest(tree, [&](const Habit& habit) {
    if (last_mover(habit.line) != tree.side) return 0.0;
    return rise(habit.earlier, habit.earlier_chances, habit.recent, habit.recent_chances);
  });
}

std::vector<std::pair<const Opening*, Tally>> named_openings(const OpeningTree& tree) {
  std::map<const Opening*, Tally> tallies;
  for (const PlayedGame& game : tree.games) {
    if (game.opening != nullptr) tallies[game.opening].add(game);
  }
  std::vector<std::pair<const Opening*, Tally>> named(tallies.begin(), tallies.end());
  std::ranges::stable_sort(named, std::greater(), [](const auto& entry) { return entry.second.games; });
  return named;
}

}  // namespace yueqi::vault

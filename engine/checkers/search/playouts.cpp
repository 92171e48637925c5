#include "engine/checkers/search/playouts.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <mutex>
#include <utility>

#include "engine/base/random.h"
#include "engine/checkers/rules/move_generation.h"
#include "engine/checkers/rules/move_text.h"
#include "engine/checkers/rules/outcome.h"
#include "engine/checkers/search/deepening.h"

namespace yueqi::checkers {
namespace {

constexpr int shortlist_size = 8;
constexpr int playouts_a_batch = 4;  // for each move and thread
constexpr int longest_playout = 60;  // rounds
// At depth d each move has had 2 to the power of d playouts.
constexpr int deepest_iteration = 15;
// What the shortlist's opinion counts for, as a chance of winning per hundredth of a move.
constexpr double prior_weight = 0.0005;
// A move is dropped once it trails by this chance over the root of the number of playouts.
constexpr double dropping_margin = 0.9;

struct Contender {
  Line line;
  Move move;
  double prior;
  int wins = 0;
  int playouts = 0;

  double share() const { return static_cast<double>(wins) / std::max(playouts, 1); }
  double value() const { return share() + prior; }
};

// Rivals take the most rows. The searching army also brings up its rear, and sees a move that finishes.
Move quick_move(const Position& position, const Task& task, Random& random) {
  const Army mover = position.mover();
  const bool careful = mover == task.game.position().mover();
  const CellSet holes = star.goal[mover].without(position.occupied());
  const bool may_finish = careful && holes.size() == 1;
  std::uint64_t noise = random.next() | 1;
  Move best = Move::pass;
  int highest = INT32_MIN;
  for (const Move move : moves_of(position, task.game.rules(), mover)) {
    if (may_finish && holes.contains(target(move)) && !in_goal(mover, origin(move))) return move;
    noise *= 0x9E3779B97F4A7C15;
    const int appeal = static_cast<int>(noise >> 59) +
                       (careful ? 4 * task.classic.move_worth(mover, move) - 10 * progress_of(mover, origin(move))
                                : 32 * gain_of(mover, move));
    if (appeal > highest) best = move;
    highest = std::max(highest, appeal);
  }
  return best;
}

bool wins_playout(Task& task, Move first, Random random) {
  Position position = task.game.position();
  const Army army = position.mover();
  const int longest = longest_playout * position.seat_count();
  const int limit = task.game.plies_to_limit() > 0 ? std::min(task.game.plies_to_limit(), longest) : longest;
  const auto is_over = [&] {
    return std::ranges::any_of(position.seats(), [&](Army seat) { return position.has_finished(seat); });
  };
  int plies = 1;
  for (position.make(first); plies < limit && !is_over(); ++plies) position.make(quick_move(position, task, random));
  task.nodes += plies;
  return (is_over() ? judge_goals : judge_move_limit)(position, task.game.rules()).winner == army;
}

// Playouts take the rivals for greedy, and lose to a tree search when they are not. Greedy armies show by how far their
// hindmost men trail the rest.
bool rivals_straggle(const Position& position) {
  constexpr int telling_tenths = 45;  // of a row
  int tenths = 0;
  for (const Army army : position.seats()) {
    if (army == position.mover()) continue;
    tenths += 10 * position.progress(army) / static_cast<int>(position.men(army).size()) -
              10 * formation_of(position, army).rear;
  }
  return tenths >= telling_tenths * (position.seat_count() - 1);
}

Report make_shortlist(Task& task, ThreadPool& pool) {
  const Reporter silent;
  Task first_round{
      task.game,    task.candidates, {.depth = 1, .multi_pv = std::max(task.limits.multi_pv, shortlist_size)},
      task.budget,  task.control,    silent,
      task.classic, task.network,    task.parameters,
      task.table};
  Report report = search_tree(first_round, pool);
  task.nodes += report.nodes;
  return report;
}

std::vector<Contender> contenders_of(const Task& task, const std::vector<Line>& lines) {
  std::vector<Contender> contenders;
  for (const Line& line : lines) {
    const Move move = parse_legal_move(task.game.position(), task.game.rules(), line.moves.front());
    // A gain in hand counts for more than one that the next round may spoil.
    const int opinion = std::max(line.score.value - lines.front().score.value, -4 * one_move) +
                        task.classic.move_worth(task.game.position().mover(), move) * 3 / 10;
    contenders.push_back({line, move, prior_weight * opinion});
  }
  return contenders;
}

// Every move meets the same random numbers, so that luck mostly cancels out.
void play_batch(Task& task, std::vector<Contender>& contenders, std::mutex& mutex, Random random) {
  std::vector<int> wins(contenders.size());
  for (int playout = 0; playout < playouts_a_batch; ++playout) {
    const Random shared(random.next());
    for (std::size_t place = 0; place < contenders.size(); ++place) {
      if (task.must_stop()) return;
      wins[place] += wins_playout(task, contenders[place].move, shared) ? 1 : 0;
    }
  }
  const std::lock_guard lock(mutex);
  for (std::size_t place = 0; place < contenders.size(); ++place) {
    contenders[place].wins += wins[place];
    contenders[place].playouts += playouts_a_batch;
  }
}

int depth_of(const Contender& contender) { return std::max<int>(1, std::bit_width<unsigned>(contender.playouts / 2)); }

// The score is 4 for each point in a hundred by which the army's chance is above an even share.
Report report_of(const Task& task, std::span<const Contender> contenders) {
  std::vector<Line> lines;
  for (const Contender& contender : contenders) {
    Line& line = lines.emplace_back(contender.line);
    if (contender.playouts == 0) continue;
    const int chance = static_cast<int>(1000 * contender.share());
    line.depth = depth_of(contender);
    line.score = {static_cast<int>(400 * (contender.value() - 1.0 / task.game.position().seat_count()))};
    line.wdl = {chance, 0, 1000 - chance};
  }
  return task.report(std::move(lines));
}

}  // namespace

bool suits_playouts(const Task& task) {
  const Limits& limits = task.limits;
  return task.game.position().seat_count() >= 4 && task.candidates.size() > 1 && !limits.mate && !limits.soft_nodes &&
         limits.nodes.value_or(UINT64_MAX) >= 20'000 && limits.depth.value_or(INT32_MAX) >= 4 &&
         rivals_straggle(task.game.position());
}

Report search_by_playouts(Task& task, ThreadPool& pool) {
  const std::vector<Line> shortlist = make_shortlist(task, pool).lines;
  std::vector<Contender> contenders = contenders_of(task, shortlist);
  const std::size_t line_count = std::min<std::size_t>(std::max(task.limits.multi_pv, 1), contenders.size());
  const auto report = [&] { return report_of(task, std::span(contenders).first(line_count)); };
  if (shortlist.front().score.value >= highest_evaluation) return report();

  const int deepest = std::min(task.limits.depth.value_or(deepest_iteration), deepest_iteration);
  std::mutex mutex;
  Random random(task.game.position().key());
  for (int depth = 1; depth < deepest && !task.should_stop();) {
    const std::uint64_t seed = random.next();
    pool.run([&](int thread) { play_batch(task, contenders, mutex, Random(seed + thread)); });
    if (contenders.front().playouts == 0) break;
    std::ranges::stable_sort(contenders, std::greater(), &Contender::value);
    const double floor = contenders.front().value() - dropping_margin / std::sqrt(contenders.front().playouts);
    while (contenders.size() > std::max<std::size_t>(line_count, 2) && contenders.back().value() < floor)
      contenders.pop_back();
    if (std::exchange(depth, depth_of(contenders.front())) != depth_of(contenders.front()) && task.reporter)
      task.reporter(report());
  }
  return report();
}

}  // namespace yueqi::checkers

#include "engine/checkers/search/racer.h"

#include <algorithm>

#include "engine/checkers/rules/outcome.h"
#include "engine/checkers/rules/sides.h"
#include "engine/checkers/search/score.h"

namespace yueqi::checkers {
namespace {

constexpr int deepest_race_iteration = 14;
constexpr int table_depth = 8;
// A search limited by depth or nodes reads only this much of the table, so that its result never depends on timing.
constexpr int untimed_radius = 4;
// For a rival that has no plan because its way is blocked.
constexpr int blocked_length = 60;

std::size_t width_at(int depth) { return std::size_t{4} << depth; }

}  // namespace

// One search.
class Racer::Run {
 public:
  Run(Racer& racer, Task& task)
      : racer_(racer),
        task_(task),
        position_(task.game.position()),
        course_(position_, task.game.rules(), position_.mover()) {
    for (const Candidate& candidate : task.candidates) first_moves_.push_back(course_.turned(candidate.move));
    plans_.resize(std::clamp<std::size_t>(std::max(task.limits.multi_pv, 1), 1, first_moves_.size()));
    const Plan kept = racer.recall(position_.mover(), course_);
    if (!kept.empty() && std::ranges::count(first_moves_, kept.front()) > 0) plans_[0] = kept;
  }

  std::optional<Report> run() {
    bool may_improve = widen(1);
    if (plans_[0].empty() || !ends_before_limit()) return std::nullopt;
    plan_rivals(1);
    // A short plan leaves a wide beam nothing to find.
    const auto worth_widening = [&] {
      return may_improve && depth_ < std::min<int>(deepest_race_iteration, 4 + plans_.back().size());
    };
    while (worth_widening() && depth_ < task_.limits.depth.value_or(deepest_race_iteration) &&
           !task_.should_stop(0.5)) {
      if (task_.reporter) task_.reporter(report());
      if (depth_ == 1 || depth_ == table_depth) prepare_table();
      may_improve = widen(depth_ + 1);
      if (position_.seat_count() == 2 && depth_ > 3) plan_rivals(depth_ - 2);
    }
    racer_.memories_[position_.mover()] = {course_.start(), plans_[0]};
    return report();
  }

 private:
  // The cheap beams run before the table takes its share of the time, so that an early stop has a good plan.
  void prepare_table() {
    const int useful_radius = static_cast<int>(plans_.back().size()) - 1;
    radius_ = racer_.prepare_table(task_, course_,
                                   depth_ < table_depth ? std::min(useful_radius, untimed_radius) : useful_radius);
  }

  // The narrowest beam takes well under a millisecond, and must run so that there is a move.
  bool improve(const Course& course, Plan& plan, std::span<const Move> first_moves, int depth, bool needed) {
    std::uint64_t nodes = 0;
    const bool may_improve =
        RaceSolver(course, racer_.table_, radius_, nodes).improve(plan, first_moves, width_at(depth), [&] {
          return !needed && task_.must_stop(nodes);
        });
    task_.nodes += nodes;
    return may_improve;
  }

  // Each line is the best plan whose first move no other line has.
  bool widen(int depth) {
    bool may_improve = false;
    for (Plan& plan : plans_) {
      std::vector<Move> first_moves = first_moves_;
      for (const Plan& other : plans_) {
        if (&other != &plan && !other.empty()) std::erase(first_moves, other.front());
      }
      may_improve |= improve(course_, plan, first_moves, depth, depth == 1 && &plan == plans_.data());
    }
    if (!plans_[0].empty()) std::erase_if(plans_, [](const Plan& plan) { return plan.empty(); });
    std::ranges::stable_sort(plans_, {}, [](const Plan& plan) { return plan.empty() ? SIZE_MAX : plan.size(); });
    if (depth == 1 || !task_.must_stop()) depth_ = depth;
    return may_improve;
  }

  void plan_rivals(int depth) {
    for (const Army army : position_.seats()) {
      if (army == position_.mover() || position_.is_retired(army)) continue;
      const Course course(position_, task_.game.rules(), army);
      const MoveList first_moves = course.moves_from(course.start());
      Plan plan = racer_.recall(army, course);
      improve(course, plan, {first_moves.begin(), first_moves.end()}, depth, depth == 1);
      racer_.memories_[army] = {course.start(), plan};
    }
  }

  bool ends_before_limit() const {
    const int plies_left = task_.game.plies_to_limit();
    const int plies_needed = (static_cast<int>(plans_[0].size()) - 1) * position_.seat_count() + 1;
    return position_.seat_count() == 1 || plies_left <= 0 || plies_needed <= plies_left;
  }

  Score score_of(const Plan& plan) const {
    const int length = static_cast<int>(plan.size());
    if (position_.seat_count() == 1) return {win_score - length, 2 * length - 1};
    if (length == 1) {
      Position end = position_;
      advance(end, task_.game.rules(), course_.unturned(plan[0]));
      const bool wins = is_among(position_.mover(), judge_goals(end, task_.game.rules()).winners());
      return wins ? Score{win_in(1), 1} : Score{0};
    }
    int rival_length = blocked_length;
    for (const Army army : position_.seats()) {
      const Plan& rival = racer_.memories_[army].plan;
      if (army != position_.mover() && !rival.empty()) rival_length = std::min<int>(rival_length, rival.size());
    }
    // With equal plans the mover is first, by half a move.
    return {(rival_length - length) * one_move + one_move / 2};
  }

  // The armies' plans in turn, on the real board.
  std::vector<Move> interleave(const Plan& plan) const {
    std::vector<Move> moves;
    Army army = position_.mover();
    for (std::size_t ply = 0;; ++ply, army = position_.after(army)) {
      const Plan& next = army == position_.mover() ? plan : racer_.memories_[army].plan;
      const std::size_t round = ply / position_.seat_count();
      if (round >= next.size()) return moves;
      moves.push_back(make_move(from_view(army, origin(next[round])), from_view(army, target(next[round]))));
    }
  }

  Report report() const {
    std::vector<Line> lines;
    for (const Plan& plan : plans_) {
      lines.push_back({depth_, static_cast<int>(plan.size()), score_of(plan), std::nullopt,
                       legal_line(task_.game, interleave(plan))});
    }
    return task_.report(std::move(lines));
  }

  Racer& racer_;
  Task& task_;
  const Position& position_;
  Course course_;
  std::vector<Move> first_moves_;
  std::vector<Plan> plans_;  // one for each line
  int radius_ = 0;
  int depth_ = 0;
};

std::optional<Report> Racer::search(Task& task) {
  if (task.candidates.front().move == Move::pass) return std::nullopt;
  return Run(*this, task).run();
}

Plan Racer::recall(Army army, const Course& course) const {
  const Plan& plan = memories_[army].plan;
  CellSet men = memories_[army].start;
  for (auto next = plan.begin(); next != plan.end(); men = moved(men, *next++)) {
    if (men == course.start() && course.is_solved_by({next, plan.end()})) return {next, plan.end()};
  }
  return {};
}

int Racer::prepare_table(const Task& task, const Course& course, int useful_radius) {
  // From the start the beam meets its own image long before it could meet the table.
  if (course.army_size() < full_army || course.is_transfer()) return 0;
  const Limits& limits = task.limits;
  const int wanted =
      limits.nodes || limits.soft_nodes || limits.depth ? std::min(useful_radius, untimed_radius) : useful_radius;
  const auto time = task.budget.soft_limit() ? task.budget.soft_limit() : task.budget.hard_limit();
  table_.grow(wanted, [&] { return task.control.stopped() || (time && task.control.time_spent() >= *time / 3); });
  return std::min(table_.radius(), wanted);
}

}  // namespace yueqi::checkers

#include "engine/xiangqi/mate/mate_solver.h"

#include <algorithm>

#include "engine/xiangqi/mate/mate_proof.h"

namespace yueqi::xiangqi {
namespace {

// Takes turns between the questions that are still open, with twice the nodes in each round, so that a hard one
// cannot starve an easy one.
class MateSolver {
 public:
  MateSolver(const Game& game, const MateProblem& problem, const SearchControl& control,
             const std::function<void(const MateSolution&)>& on_mate)
      : game_(game),
        problem_(problem),
        on_mate_(on_mate),
        queue_bytes_((static_cast<std::size_t>(std::max(problem.megabytes, 1)) << 20) / 8),
        search_(game, problem, control, 7 * queue_bytes_) {
    if (problem.max_moves) wanted_plies_ = 2 * std::clamp(*problem.max_moves, 0, longest_mate) - 1;
  }

  MateSolution run() {
    for (std::uint64_t share = 4096; !is_done(); share = std::min(2 * share, UINT64_MAX / 8)) {
      // A mate by checks alone is far cheaper to find, and bounds the search for the others.
      if (!problem_.checks_only) pursue(true, 4 * share);
      pursue(problem_.checks_only, share);
      if (!problem_.checks_only) deepen(share / 4);
    }
    if (safe_plies_[problem_.checks_only] >= wanted_plies_) conclude();
    solution_.nodes = search_.nodes();
    return solution_;
  }

 private:
  bool is_done() const {
    return search_.exhausted() || stuck_ || safe_plies_[problem_.checks_only] >= wanted_plies_ ||
           (!problem_.shorten && !solution_.line.empty());
  }

  // Looks for ever shorter mates.
  void pursue(bool checks_only, std::uint64_t nodes) {
    while (!is_done() && safe_plies_[checks_only] < wanted_plies_ && ask(checks_only, wanted_plies_, nodes)) {
    }
  }

  // Works up from the shortest mates, which the search for any mate may pass by in favour of forcing lines.
  void deepen(std::uint64_t nodes) {
    while (!is_done() && safe_plies_[0] + 2 < wanted_plies_ && ask(false, safe_plies_[0] + 2, nodes)) {
    }
  }

  // Is there a mate within `plies`? Returns whether that brought progress.
  bool ask(bool checks_only, int plies, std::uint64_t nodes) {
    search_.path().start_at_root({checks_only, counts_no_capture_plies_});
    search_.allow_nodes(nodes);
    const MateValue value = search_.solve(plies);
    if (value.proven()) return accept(value.plies);
    if (!value.refuted() || (value.assumed && !confirm(nodes))) return false;
    safe_plies_[checks_only] = value.plies;
    return true;
  }

  bool confirm(std::uint64_t nodes) {
    stuck_ = ++audits_ == UINT16_MAX;
    search_.allow_nodes(nodes);
    const MateAudit audit = audit_refutation(search_, audits_, queue_bytes_);
    if (audit == MateAudit::flawed) search_.forget_assumptions();
    return audit == MateAudit::holds;
  }

  bool accept(int plies) {
    search_.allow_nodes(UINT64_MAX);
    std::vector<Move> line = trace_mate(search_, plies, false);
    if (line.empty()) {
      stuck_ = true;
      return false;
    }
    const int limit = problem_.rules.no_capture_limit();
    if (!counts_no_capture_plies_ && limit > 0 && game_.no_capture_plies() + std::ssize(line) > limit) {
      // Some defence might reach the no-capture limit. What was refuted without the limit stays refuted.
      counts_no_capture_plies_ = true;
      return true;
    }
    wanted_plies_ = static_cast<int>(line.size()) - 2;
    solution_ = {MateSolution::Status::mate, std::move(line), false, search_.nodes()};
    if (on_mate_) on_mate_(solution_);
    return true;
  }

  void conclude() {
    if (solution_.line.empty()) {
      solution_.status = MateSolution::Status::no_mate;
      return;
    }
    solution_.shortest = true;
    search_.path().start_at_root({problem_.checks_only, counts_no_capture_plies_});
    search_.allow_nodes(UINT64_MAX);
    std::vector<Move> line = trace_mate(search_, static_cast<int>(solution_.line.size()), true);
    if (!line.empty()) solution_.line = std::move(line);
  }

  const Game& game_;
  const MateProblem& problem_;
  const std::function<void(const MateSolution&)>& on_mate_;
  std::size_t queue_bytes_;
  MateSearch search_;
  MateSolution solution_;
  int wanted_plies_ = any_plies;
  std::array<int, 2> safe_plies_{-1, -1};  // no mate within so many plies: by any moves, and by checks alone
  std::uint16_t audits_ = 0;
  bool counts_no_capture_plies_ = false;
  bool stuck_ = false;
};

}  // namespace

MateSolution solve_mate(const Game& game, const MateProblem& problem, const SearchControl& control,
                        const std::function<void(const MateSolution&)>& on_mate) {
  return MateSolver(game, problem, control, on_mate).run();
}

}  // namespace yueqi::xiangqi

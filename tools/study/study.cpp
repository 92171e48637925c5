#include "tools/study/study.h"

#include <algorithm>
#include <deque>
#include <iostream>
#include <set>

#include "engine/base/standard_streams.h"
#include "engine/base/text.h"
#include "engine/base/thread_pool.h"
#include "engine/xiangqi/board/move_text.h"
#include "protocol/games/vault_advisor.h"
#include "tools/console/language.h"
#include "tools/console/progress.h"
#include "tools/display/wording.h"
#include "tools/study/notebook.h"
#include "tools/study/outside_engine.h"
#include "vault/book/study/planner.h"

namespace yueqi::study {
namespace {

using Seconds = std::chrono::duration<double>;
using vault::StudyTask;

// A widening only has to name a candidate, which gets a search of its own if it matters.
constexpr std::uint64_t widening_share = 4;

// Its lock guards all but the searches themselves.
class Study {
 public:
  Study(const StudyOptions& options, const vault::Position& root)
      : options_(options),
        root_(root),
        notation_(vault::parse_notation(options.notation)),
        nodes_(options.search.nodes.value_or(StudyOptions::usual_nodes)),
        outside_(options.engine.empty() ? nullptr : std::make_unique<OutsideEngine>(options.engine)),
        notebook_(options.file, options.repetition),
        rules_{.repetition = notebook_.graph().rule(), .no_capture_ply_limit = options.no_capture_ply_limit},
        planner_(notebook_.graph(), root, options.side, counts_nodes() ? nodes_ : 0),
        jobs_(options.search.workers()),
        working_(jobs_) {}

  void run() {
    std::exception_ptr failure;
    try {
      ThreadPool(jobs_ + 1).run([this](int index) {
        try {
          index == 0 ? supervise() : work();
        } catch (...) {
          const std::lock_guard lock(mutex_);
          stop();
          throw;
        }
      });
    } catch (...) {
      failure = std::current_exception();
    }
    progress_.clear();
    if (is_unsaved_) notebook_.save();
    if (failure) std::rethrow_exception(failure);
  }

  std::string summary() const {
    const double seconds = elapsed().count();
    std::string text = tr("searched {} with {} nodes in {:.1f} s, {:.1f}% of it in the searches",
                          plural(searched_, "{} position", "{} positions"), nodes_spent_, seconds,
                          100 * searching_.count() / (jobs_ * seconds)) +
                       '\n';
    if (!is_stopped_ && searched_ < options_.positions.value_or(UINT64_MAX))
      text += tr("there is nothing more to find out below this position") + '\n';
    if (const std::string line = main_line(12); !line.empty()) text += tr("main line: {}", line) + '\n';
    return text;
  }

 private:
  bool counts_nodes() const { return !outside_ || !outside_->has_own_limits(); }
  Seconds elapsed() const { return std::chrono::steady_clock::now() - start_; }

  void stop() {
    is_stopped_ = true;
    for (SearchControl* control : controls_) control->stop();
    changed_.notify_all();
  }

  std::string main_line(std::size_t plies) const {
    const vault::Planner::MainLine line = planner_.main_line();
    if (line.moves.empty()) return "";
    std::vector<std::string> moves;
    for (const vault::Move move : std::span(line.moves).first(std::min(plies, line.moves.size())))
      moves.push_back(to_text(move));
    return terminal::score_text(score_of(line.finding).value_or(Score())) + ' ' +
           join(terminal::write_moves({}, to_fen(root_), moves, notation_));
  }

  void supervise() {
    std::unique_lock lock(mutex_);
    Seconds saved_at{0};
    while (!ended_.wait_for(lock, Milliseconds(100), [&] { return working_ == 0 || is_stopped_; })) {
      if (interrupted() || (options_.minutes && elapsed().count() >= 60 * *options_.minutes)) return stop();
      if (is_unsaved_ && notebook_.is_due() && elapsed() - saved_at >= std::chrono::seconds(2)) {
        notebook_.save();
        is_unsaved_ = false;
        saved_at = elapsed();
      }
      // It has to fit on one line.
      const std::string line =
          main_line(notation_ == vault::Notation::iccs || notation_ == vault::Notation::wxf ? 8 : 4);
      progress_.show(options_.positions ? tr_error("position {} of {}  {}", searched_, *options_.positions, line)
                                        : tr_error("position {}, minute {:.1f} of {}  {}", searched_,
                                                   elapsed().count() / 60, *options_.minutes, line));
    }
  }

  // Nothing at the end of the study.
  std::optional<StudyTask> next_task(std::unique_lock<std::mutex>& lock) {
    while (!is_stopped_) {
      if (tasks_.empty()) {
        for (StudyTask& task : planner_.plan(1, options_.positions.value_or(UINT64_MAX) - started_)) {
          started_ += !task.widens();
          tasks_.push_back(std::move(task));
        }
      }
      if (!tasks_.empty()) {
        StudyTask task = std::move(tasks_.front());
        tasks_.pop_front();
        if (!tasks_.empty()) changed_.notify_one();
        return task;
      }
      if (controls_.empty()) break;
      changed_.wait(lock);
    }
    return std::nullopt;
  }

  // An outside engine ends with the thread that started it, so each worker makes its own player.
  void work() {
    const Settings settings = options_.search.settings(rules_);
    const std::unique_ptr<Player> player = outside_ ? outside_->make_player({}, settings) : make_player({}, settings);
    std::unique_lock lock(mutex_);
    warnings_.report(player->tablebases());
    const std::uint8_t engine = notebook_.graph().engine_number(outside_ ? outside_->name() : own_engine_name());
    while (const std::optional<StudyTask> task = next_task(lock)) {
      SearchControl control;
      controls_.insert(&control);
      lock.unlock();
      const std::optional<Report> report = search(*player, *task, control);
      lock.lock();
      controls_.erase(&control);
      searching_ += control.time_spent();
      if (!control.stopped()) record(*task, report, engine);
      changed_.notify_all();
    }
    if (--working_ == 0) ended_.notify_all();
  }

  std::uint64_t nodes_for(const StudyTask& task) const {
    return task.widens() ? std::max<std::uint64_t>(nodes_ / widening_share, 1) : nodes_;
  }

  // Without the line that led there, so that the score holds on every path. Nothing if the engine has failed.
  std::optional<Report> search(Player& player, const StudyTask& task, SearchControl& control) {
    Limits limits{.nodes = nodes_for(task)};
    for (const vault::Move move : task.moves) limits.search_moves.push_back(to_text(move));
    try {
      return player.search(*referee_at({}, {to_fen(task.position), {}}, rules_), limits, control, {});
    } catch (const LostPosition& loss) {
      std::cerr << with_controls_spelt(tr_error("warning: {}", loss)) + '\n';
      return std::nullopt;
    } catch (...) {
      const std::lock_guard lock(mutex_);
      controls_.erase(&control);
      throw;
    }
  }

  void record(const StudyTask& task, const std::optional<Report>& report, std::uint8_t engine) {
    if (!report) {
      // Nothing can go on without the first position.
      if (!notebook_.graph().is_searched(task.node) && task.position.key() == root_.key())
        return tasks_.push_front(task);
      started_ -= !task.widens();
      return planner_.give_up(task);
    }
    const Line& line = report->lines.at(0);
    // A search that ends before its limit has had nothing more to find.
    const std::uint64_t effort = counts_nodes() ? nodes_for(task) : report->nodes;
    using Scope = vault::Finding::Scope;
    planner_.record(
        task, *xiangqi::parse_move(line.moves[0]),
        vault::Finding::of_search(stored_score(line.score), effort, task.widens() ? Scope::rest : Scope::all, engine));
    searched_ += !task.widens();
    nodes_spent_ += effort;
    is_unsaved_ = true;
  }

  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  const StudyOptions& options_;
  vault::Position root_;
  vault::Notation notation_;
  std::uint64_t nodes_;
  std::unique_ptr<OutsideEngine> outside_;
  Notebook notebook_;
  RuleSettings rules_;
  vault::Planner planner_;
  int jobs_;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::condition_variable ended_;
  std::deque<StudyTask> tasks_;
  std::set<SearchControl*> controls_;  // of the searches under way
  int working_;
  bool is_stopped_ = false;
  bool is_unsaved_ = false;
  std::uint64_t started_ = 0;  // first searches that are planned or done
  std::uint64_t searched_ = 0;
  std::uint64_t nodes_spent_ = 0;
  Seconds searching_{0};
  ProgressLine progress_;
  terminal::TableWarnings warnings_;
};

}  // namespace

void run_study(const StudyOptions& options, std::ostream& stream) {
  if (!options.positions && !options.minutes) fail("say how long to study, with --positions or --minutes");
  const vault::Position root = options.line.read(vault::parse_notation(options.notation)).final_game().position();
  const xiangqi::Game game(xiangqi::Fen{root});
  if (const auto outcome = judge(game); outcome.is_over())
    fail("there is nothing to study: {}", describe(outcome, game));
  Study study(options, root);
  study.run();
  stream << study.summary();
}

}  // namespace yueqi::study

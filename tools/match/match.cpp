#include "tools/match/match.h"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <numeric>
#include <thread>

#include "engine/base/file_lock.h"
#include "engine/base/files.h"
#include "tools/console/language.h"
#include "tools/match/engines/engine_pool.h"
#include "tools/match/openings.h"
#include "tools/match/output_files.h"
#include "tools/match/recorder.h"
#include "tools/match/sides.h"
#include "tools/match/standings.h"

namespace yueqi::match {
namespace {

using std::chrono::steady_clock;

struct Assignment {
  Fixture fixture;
  PositionText opening;
};

class Match {
 public:
  Match(const MatchConfig& config, const MatchObserver& observer)
      : config_(with_stored_limit(checked(config))), observer_(observer), openings_(make_openings(config_)) {
    context_.stopped = [this] { return stopped_ || (observer_.interrupted && observer_.interrupted()); };
    check_outputs(config_);
    if (!config_.json_file.empty()) lock_.emplace(to_path(config_.json_file));
    if (config_.log_file.empty()) return;
    log_ = std::make_unique<AppendFile>(config_.log_file);
    context_.log = [this](std::string_view line) {
      log_->append(
          formatted("{:.4f} {}\n", std::chrono::duration<double>(steady_clock::now() - started_).count(), line));
    };
  }

  // Throws Abandoned if it is interrupted while the engines start.
  const Results& run() {
    EnginePool engines(context_);
    const std::vector<std::string> identities = start_engines(engines);
    recorder_ = std::make_unique<Recorder>(config_, empty_results(config_, identities, openings_->fingerprint()));
    if (!recorder_->warning().empty()) warn(recorder_->warning());
    report_openings();
    games_before_ = results().games_played();
    playing_since_ = steady_clock::now();
    show_status();
    if (!results().is_finished()) play_all(engines);
    if (failure_) std::rethrow_exception(failure_);
    return results();
  }

 private:
  const Results& results() const { return recorder_->results(); }

  void warn(const std::string& text) const {
    if (observer_.warning) observer_.warning(text);
  }

  std::vector<std::string> start_engines(EnginePool& engines) const {
    std::vector<std::string> identities;
    for (int i = 0; i < std::ssize(config_.engines); ++i) {
      const EngineConfig& engine = config_.engines[i];
      const Identity& identity = engines.client(i).identity();
      identities.push_back(identity.name);
      for (const std::string& doubt : doubts_about(engine, identity, config_.variant, config_.rules)) {
        warn(tr_error("engine {} {}", engine.name, doubt));
      }
    }
    return identities;
  }

  void report_openings() const {
    for (const Sentence& warning : openings_->warnings) warn(for_errors(warning));
    if (observer_.note && !openings_->summary.empty()) observer_.note(for_errors(openings_->summary));
    const auto count = openings_->count();
    if (!count || *count * results().seats >= config_.games) return;
    warn(tr_error("the openings run out after {} games a pairing; a game that then repeats will not count towards Elo",
                  *count * results().seats));
  }

  // This thread plays too, with the engines that it has started.
  void play_all(EnginePool& engines) {
    const auto threads = std::min<std::int64_t>(config_.concurrency, results().games_planned() - games_before_);
    std::vector<std::thread> others;
    guarded([&] {
      while (std::ssize(others) + 1 < threads) {
        others.emplace_back([this] {
          EnginePool own(context_);
          guarded([&] { play_games(own); });
        });
      }
      play_games(engines);
    });
    for (std::thread& thread : others) thread.join();
  }

  // A failure in one thread stops them all, and run() throws it.
  void guarded(const std::function<void()>& work) {
    try {
      work();
    } catch (const Abandoned&) {
      stopped_ = true;
    } catch (...) {
      const std::scoped_lock lock(mutex_);
      if (!failure_) failure_ = std::current_exception();
      stopped_ = true;
    }
  }

  void play_games(EnginePool& engines) {
    while (const auto game = next_game()) finish(game->fixture, engines.play(game->fixture, game->opening));
  }

  std::optional<Assignment> next_game() {
    const std::scoped_lock lock(mutex_);
    const Schedule schedule = results().schedule(config_.shard.number);
    const auto& progress = results().progress;
    while (progress && next_place_ < schedule.place_count() && !context_.stopped()) {
      const std::int64_t place = next_place_++;
      if (!schedule.has_game(place) || progress->has_played(schedule, place)) continue;
      Fixture fixture = schedule.fixture(place);
      fixture.spread_over(sides_);
      if (fixture.round != opening_round_) opening_ = openings_->for_round(opening_round_ = fixture.round);
      return Assignment{fixture, opening_};
    }
    return std::nullopt;
  }

  void finish(const Fixture& fixture, const GameRecord& game) {
    const std::scoped_lock lock(mutex_);
    // A game that ends after the test is decided must not undo the decision.
    if (stopped_) return;
    recorder_->record(fixture, game);
    if (results().decision() != Sprt::Decision::none) stopped_ = true;
    if (is_fault(game.result.ending)) warn(tr_error("game {}: {}", fixture.number, game.result.ruling));
    if (observer_.game_over) observer_.game_over(results());
    show_status();
  }

  void show_status() const {
    if (!observer_.status) return;
    std::optional<std::chrono::seconds> time_left;
    if (const std::int64_t played = results().games_played() - games_before_; played > 0) {
      const auto each = std::chrono::duration<double>(steady_clock::now() - playing_since_) / played;
      time_left =
          std::chrono::ceil<std::chrono::seconds>(each * (results().games_planned() - results().games_played()));
    }
    observer_.status(status_line(results(), time_left));
  }

  const MatchConfig config_;
  const std::vector<int> sides_ = sides_by_seat(*make_referee(config_.variant, config_.rules));
  const MatchObserver& observer_;
  MatchContext context_{config_};
  std::optional<FileLock> lock_;  // on the result
  std::unique_ptr<AppendFile> log_;
  std::atomic<bool> stopped_{false};
  steady_clock::time_point started_ = steady_clock::now();
  steady_clock::time_point playing_since_;
  std::int64_t games_before_ = 0;

  std::mutex mutex_;  // guards all that follows
  std::unique_ptr<Openings> openings_;
  std::unique_ptr<Recorder> recorder_;
  std::int64_t next_place_ = 0;
  std::int64_t opening_round_ = -1;
  PositionText opening_;
  std::exception_ptr failure_;
};

}  // namespace

MatchResult run_match(const MatchConfig& config, const MatchObserver& observer) try {
  Match match(config, observer);
  const Results& results = match.run();
  const Tally tally = results.total(0);
  const auto faults = std::accumulate(results.endings.begin() + static_cast<int>(Ending::crash), results.endings.end(),
                                      std::int64_t{0});
  return {tally,
          rate(results.evidence(0), results.seats),
          results.decision(),
          faults,
          results.is_finished(),
          standings(results)};
} catch (const Abandoned&) {
  return {};
}

}  // namespace yueqi::match

#include "tools/match/commands.h"

#include <algorithm>
#include <iostream>

#include "engine/base/error.h"
#include "engine/base/file_lock.h"
#include "engine/base/files.h"
#include "engine/base/output_file.h"
#include "engine/base/standard_streams.h"
#include "engine/base/text.h"
#include "tools/console/language.h"
#include "tools/console/progress.h"
#include "tools/match/match.h"
#include "tools/match/output_files.h"
#include "tools/match/results_json.h"
#include "tools/match/standings.h"

namespace yueqi::match {
namespace {

void warn_of_gaps(const Results& results) {
  std::vector<std::string> missing;
  for (int shard = 1; shard <= results.shard_count; ++shard) {
    if (!results.shards.contains(shard)) missing.push_back(std::to_string(shard));
  }
  if (!missing.empty())
    warn(tr_error("of the {} shards, these are missing: {}", results.shard_count, join(missing, ", ")));
  if (!results.is_finished()) {
    warn(tr_error("{} games of the given shards have not been played; --resume plays them",
                  results.games_planned() - results.games_played()));
  }
}

// A pattern such as * also finds what a kill left behind, and what the same command wrote before.
std::vector<std::string> shard_files(std::span<const std::string> files, const std::string& output) {
  std::vector<std::string> shards;
  std::vector<std::string> others;
  for (const std::string& file : files) {
    if (files.size() > 1 && is_leftover(to_path(file))) {
      warn(tr_error("{} is a temporary file, and is left out", file));
      continue;
    }
    shards.push_back(file);
    if (!is_same_file(file, output)) others.push_back(file);
  }
  if (others.empty() || others.size() == shards.size()) return shards;
  const Results earlier = load_results(output);
  const bool is_made_again = !earlier.progress && std::ranges::includes(load_and_merge(others).shards, earlier.shards);
  return is_made_again ? others : shards;
}

}  // namespace

void warn(const std::string& text) { std::cerr << with_controls_spelt(tr_error("warning: {}", text)) + '\n'; }

void match_command(const MatchConfig& config, int report_interval) {
  catch_interrupts();
  ProgressLine progress;
  MatchObserver observer;
  observer.interrupted = interrupted;
  observer.warning = [&](const std::string& text) {
    progress.clear();
    warn(text);
  };
  observer.note = [](const std::string& text) { std::cerr << with_controls_spelt(text) + '\n'; };
  if (is_terminal(Stream::error)) observer.status = [&](const std::string& text) { progress.show(text); };
  observer.game_over = [&](const Results& results) {
    if (report_interval == 0 || results.games_played() % report_interval != 0 || results.is_finished()) return;
    progress.clear();
    std::cout << standings(results) << '\n' << std::flush;
  };
  const MatchResult result = run_match(config, observer);
  progress.clear();
  std::cout << result.standings;
  if (result.finished) return;
  if (config.json_file.empty()) fail("the match was interrupted");
  fail("the match was interrupted; the same command with --resume goes on with it");
}

void merge_command(std::span<const std::string> files, const std::string& json_file, bool force) {
  std::optional<FileLock> lock;
  if (!json_file.empty()) lock.emplace(to_path(json_file));
  const std::vector<std::string> shards = shard_files(files, json_file);
  const Results results = load_and_merge(shards);
  if (!json_file.empty()) {
    check_result_file(json_file, shards, force);
    if (!force) protect_from_merge(json_file, results);
    write_file_atomically(to_path(json_file), to_json(results));
  }
  warn_of_gaps(results);
  std::cout << standings(results);
}

}  // namespace yueqi::match

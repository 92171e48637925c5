#include "tools/match/recorder.h"

#include <algorithm>
#include <fstream>

#include "engine/base/bytes.h"
#include "engine/base/files.h"
#include "engine/base/system_error.h"
#include "tools/console/language.h"
#include "tools/match/output_files.h"
#include "tools/match/pgn.h"
#include "tools/match/results_json.h"

namespace yueqi::match {
namespace {

namespace fs = std::filesystem;

std::string event_name(const Results& results, Shard shard) {
  std::string settings;
  for (const auto& [name, value] : results.settings) settings += value + '\n';
  return formatted("Engine match {:08x}", checksum(settings) >> 32) +
         (shard.count > 1 ? formatted(", shard {}/{}", shard.number, shard.count) : "");
}

std::uint64_t size_or_zero(const std::string& file) {
  std::error_code error;
  const std::uint64_t size = fs::file_size(to_path(file), error);
  return error ? 0 : size;
}

}  // namespace

MatchConfig with_stored_limit(MatchConfig config) {
  if (!config.resume || config.rules.no_capture_ply_limit || size_or_zero(config.json_file) == 0) return config;
  RuleSettings fifty_rounds = config.rules;
  fifty_rounds.no_capture_ply_limit = 100;
  const NamedValues::value_type setting{"rules", traits_of(config.variant).rules_text(fifty_rounds)};
  if (std::ranges::count(load_results(config.json_file).settings, setting) > 0) config.rules = fifty_rounds;
  return config;
}

Recorder::Recorder(const MatchConfig& config, Results empty)
    : config_(config),
      results_(std::move(empty)),
      event_(config.pgn.event.empty() ? event_name(results_, config.shard) : config.pgn.event) {
  if (config.resume && size_or_zero(config.json_file) > 0) resume();
  if (!config.resume && !config.force) protect_from_new_match(config.json_file, results_);
  if (config.pgn.starts_empty && results_.games_played() == 0) write_file_atomically(to_path(config.pgn_file), "");
  if (!config.pgn_file.empty()) pgn_.emplace(config.pgn_file);
  if (!config.epd_file.empty()) epd_.emplace(config.epd_file);
  save();
}

void Recorder::record(const Fixture& fixture, const GameRecord& game) {
  if (pgn_) {
    pgn_->append(to_pgn(config_, event_, fixture, game));
    pgn_->sync();
  }
  if (epd_) epd_->append(game.final_fen + '\n');
  results_.add(fixture, game);
  save();
}

void Recorder::resume() {
  Results saved = load_results(config_.json_file);
  try {
    if (saved.progress && saved.engines.size() < results_.engines.size()) add_engines(saved, results_);
    if (const Sentence difference = first_difference(saved, results_); !difference.empty()) fail("{}", difference);
    if (!saved.progress) fail("it was merged from shards, which are resumed one by one");
    if (saved.shards != results_.shards || saved.shard_count != results_.shard_count) {
      fail("it holds shard {}/{}", *saved.shards.begin(), saved.shard_count);
    }
    if (saved.games_per_pairing > config_.games)
      fail("it has --games {}, which may only be raised", saved.games_per_pairing);
    remove_uncounted_game(saved.progress->pgn_size);
  } catch (const Error& error) {
    fail("cannot resume {}: {}", config_.json_file, error);
  }
  const std::uint64_t size = size_or_zero(config_.pgn_file);
  if (!config_.pgn_file.empty() && saved.games_played() > 0 && size < saved.progress->pgn_size) {
    warning_ =
        size == 0
            ? tr_error("{} was deleted or emptied, so earlier games are missing from it; they still count",
                       config_.pgn_file)
            : tr_error("{} is shorter than the match left it, so earlier games are missing from it; they still count",
                       config_.pgn_file);
  }
  saved.games_per_pairing = config_.games;
  results_ = std::move(saved);
}

// Removes only what is plainly one game of this match, or the start of one: the file may be shared with other matches.
void Recorder::remove_uncounted_game(std::uint64_t counted_size) const {
  constexpr std::uint64_t largest_game = std::uint64_t{1} << 20;
  const std::uint64_t size = size_or_zero(config_.pgn_file);
  if (size <= counted_size || size - counted_size > largest_game) return;
  const fs::path path = to_path(config_.pgn_file);
  std::string tail(size - counted_size, '\0');
  std::ifstream(path, std::ios::binary)
      .seekg(static_cast<std::streamoff>(counted_size))
      .read(tail.data(), std::ssize(tail));
  const std::string start = pgn_start(config_.variant, event_);
  if (!(tail.starts_with(start) || start.starts_with(tail)) || tail.find("\n\n[") != std::string::npos) return;
  std::error_code error;
  fs::resize_file(path, counted_size, error);
  if (error) fail("cannot write {}: {}", config_.pgn_file, cause_of(error));
}

void Recorder::save() {
  if (pgn_ && results_.progress) results_.progress->pgn_size = pgn_->size();
  if (!config_.json_file.empty()) write_file_atomically(to_path(config_.json_file), to_json(results_));
}

}  // namespace yueqi::match

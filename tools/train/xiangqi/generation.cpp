#include "tools/train/xiangqi/generation.h"

#include "engine/base/files.h"
#include "engine/base/format.h"
#include "tools/console/progress.h"
#include "tools/match/match.h"

namespace yueqi::training {
namespace {

namespace fs = std::filesystem;

void copy_network(const std::string& from, const std::string& to) {
  const auto network = from.empty() ? xiangqi::embedded_network() : xiangqi::load_network(from);
  write_file_atomically(to_path(to), to_bytes(*network));
}

std::string engine_beside_us() {
  const fs::path trainer = to_path(own_executable());
  return path_text(trainer.parent_path() / fs::path("yueqi").replace_extension(trainer.extension()));
}

match::MatchResult play_match(const GenerationOptions& options, const std::string& stem) {
  match::MatchConfig config;
  for (const char* role : {"new", "old"}) {
    match::EngineConfig& engine = config.engines.emplace_back();
    engine.name = role;
    engine.command.program = options.engine.empty() ? engine_beside_us() : options.engine;
    engine.options = {{"EvalFile", formatted("{}-{}.yqnn", stem, role)}, {"OwnBook", "false"}};
    const Milliseconds base(options.match_milliseconds);
    engine.time_control = {base, base / 100};
    // The match is between networks, so a busy machine must not decide it.
    engine.time_margin = Milliseconds(5000);
    // An engine only warns of a damaged network, and would play on with its own.
    xiangqi::load_network(engine.options[0].second);
  }
  config.games = options.match_games;
  config.concurrency = options.selfplay.threads;
  config.openings.seed = options.selfplay.seed;
  config.adjudication = {match::Adjudication::Draw{30, 8, 20}, match::Adjudication::Resign{3, 1000, true}};
  config.json_file = stem + "-match.json";
  config.resume = true;
  ProgressLine progress;
  return run_match(config, {.interrupted = interrupted, .status = [&](const auto& line) { progress.show(line); }});
}

}  // namespace

bool run_generation(GenerationOptions options, std::ostream& log) {
  options.training.shape.validate();
  const fs::path folder = fs::absolute(to_path(options.folder));
  fs::create_directories(folder);
  int number = 1;
  while (exists(folder / formatted("generation-{}.txt", number))) ++number;
  const std::string stem = path_text(folder / formatted("generation-{}", number));
  const std::string best = path_text(folder / "best.yqnn");
  const std::string old_network = stem + "-old.yqnn";
  const std::string new_network = stem + "-new.yqnn";
  if (!exists(to_path(best))) copy_network("", best);
  if (!exists(to_path(old_network))) copy_network(best, old_network);
  options.selfplay.seed = options.selfplay.seed * 1000 + number;

  if (!exists(to_path(new_network))) {
    log << formatted("generation {}: self-play\n", number) << std::flush;
    options.selfplay.shard = stem + ".yqsp";
    options.selfplay.network = old_network;
    if (!run_selfplay(options.selfplay)) return false;

    log << formatted("generation {}: training\n", number) << std::flush;
    options.training.shards = {path_text(folder)};
    options.training.output = new_network;
    options.training.threads = options.selfplay.threads;
    if (!run_training(options.training, log)) return false;
  }

  log << formatted("generation {}: match\n", number) << std::flush;
  const match::MatchResult result = play_match(options, stem);
  if (!result.finished) return false;
  const bool won = result.tally.wins > result.tally.losses;
  if (won) copy_network(new_network, best);
  const std::string verdict = formatted("{}\nbest.yqnn is the {} network\n", result.standings, won ? "new" : "old");
  write_file_atomically(to_path(stem + ".txt"), verdict);
  log << verdict;
  return true;
}

}  // namespace yueqi::training

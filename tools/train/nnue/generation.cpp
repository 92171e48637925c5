#include "tools/train/nnue/generation.h"

#include "engine/base/files.h"
#include "engine/base/format.h"
#include "engine/base/text.h"
#include "tools/console/progress.h"
#include "tools/match/match.h"
#include "tools/train/nnue/climb.h"

namespace yueqi::training {
namespace {

namespace fs = std::filesystem;

void copy_network(const std::string& from, const std::string& to) {
  // A flat network can only be copied as it is.
  write_file_atomically(to_path(to), from.empty() ? to_bytes(*xiangqi::embedded_network())
                                                  : read_file(to_path(from), xiangqi::Network::largest_file));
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
    if (options.match_nodes != 0) {
      engine.nodes = options.match_nodes;
    } else {
      engine.time_control = {base, base / 100};
    }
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

// Those that other machines made count too, if their names start as this one's do: generation-7-elsewhere.yqsp.
std::vector<std::string> recent_shards(const fs::path& folder, int first_generation) {
  std::vector<std::string> recent;
  for (const fs::path& shard : find_shards({path_text(folder)})) {
    const std::string name = path_text(shard.stem());
    const auto parts = split(name, '-');
    const auto number = parts.size() > 1 && parts[0] == "generation" ? parse_integer(parts[1]) : std::nullopt;
    if (number.value_or(1) >= first_generation) recent.push_back(path_text(shard));
  }
  return recent;
}

bool run_next_generation(GenerationOptions options, std::ostream& log) {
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
  Climb climb(folder / "climb.tsv", number, options.selfplay.threads);
  options.selfplay.seed = options.selfplay.seed * 1000 + number;

  if (!exists(to_path(new_network))) {
    if (!options.anew) {
      options.training.start_from = old_network;
      options.training.seed = options.selfplay.seed;
    }
    // A shape is refused before the games, not hours later.
    starting_network(options.training);

    log << formatted("generation {}: self-play\n", number) << std::flush;
    options.selfplay.shard = stem + ".yqsp";
    options.selfplay.network = old_network;
    if (!climb.timed([&] { return run_selfplay(options.selfplay); })) return false;

    log << formatted("generation {}: training\n", number) << std::flush;
    options.training.shards =
        options.recent > 0 ? recent_shards(folder, number - options.recent + 1) : std::vector{path_text(folder)};
    options.training.output = new_network;
    options.training.threads = options.selfplay.threads;
    if (!climb.timed([&] { return run_training(options.training, log); })) return false;
  }

  log << formatted("generation {}: match\n", number) << std::flush;
  match::MatchResult result;
  if (!climb.timed([&] { return (result = play_match(options, stem)).finished; })) return false;
  const bool won = result.tally.wins > result.tally.losses;
  if (won) copy_network(new_network, best);
  const std::string verdict = formatted("{}\nbest.yqnn is the {} network\n", result.standings, won ? "new" : "old");
  climb.finish(won ? rate(result.tally).elo : 0);
  write_file_atomically(to_path(stem + ".txt"), verdict);
  log << verdict << climb.table() << std::flush;
  return true;
}

}  // namespace

bool run_generation(const GenerationOptions& options, std::ostream& log) {
  for (int done = 0; done < options.generations; ++done) {
    if (!run_next_generation(options, log)) return false;
  }
  return true;
}

}  // namespace yueqi::training

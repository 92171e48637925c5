#include "tools/match/config.h"

#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/files.h"
#include "tools/console/printable.h"
#include "tools/match/schedule.h"
#include "tools/match/sides.h"

namespace yueqi::match {
namespace {

void name_engines(std::vector<EngineConfig>& engines) {
  for (auto engine = engines.begin(); engine != engines.end(); ++engine) {
    const std::filesystem::path program = to_path(engine->command.program);
    if (engine->name.empty())
      engine->name = path_text(program.extension() == ".exe" ? program.stem() : program.filename());
    const std::string wanted = engine->name = printable(engine->name);
    const auto same_name = [&](const EngineConfig& other) { return other.name == engine->name; };
    for (int copy = 2; std::any_of(engines.begin(), engine, same_name); ++copy) {
      engine->name = formatted("{}-{}", wanted, copy);
    }
  }
}

void check_engine(const EngineConfig& engine, const Variant& variant) {
  if (!engine.clock() && !engine.move_time && !engine.nodes && !engine.depth) {
    fail("engine {} has no limit: give --tc, --movetime, --nodes or --depth", engine.name);
  }
  if (const auto clock = engine.clock();
      engine.byoyomi.count() > 0 && (clock->increment.count() > 0 || clock->moves > 0)) {
    fail("engine {}: byo-yomi follows a plain main time, as in tc=600 byoyomi=30", engine.name);
  }
  if (engine.clock() && engine.move_time) {
    fail("engine {} has both a clock and a time per move: give one of them", engine.name);
  }
  if (!traits_of(variant).is_standard && engine.protocol != Protocol::uci) {
    fail("engine {}: {} is played with proto=uci", engine.name, variant.game);
  }
  for (const auto& [name, value] : engine.options) {
    if ((name + value).find_first_of("\r\n") != std::string::npos) {
      fail("engine {}: option {} holds a line break", engine.name, printable(name));
    }
  }
}

void check_files(const MatchConfig& config) {
  if (config.resume && config.json_file.empty()) fail("--resume needs the --json file of the match to go on with");
  std::vector<std::filesystem::path> paths;
  for (const std::string* file :
       {&config.openings.file, &config.pgn_file, &config.json_file, &config.log_file, &config.epd_file}) {
    if (file->empty()) continue;
    std::error_code error;
    const auto path = std::filesystem::weakly_canonical(std::filesystem::absolute(to_path(*file)), error);
    if (error || std::filesystem::is_character_file(path, error)) continue;
    if (std::count(paths.begin(), paths.end(), path) > 0) fail("{} is given for two different files", *file);
    paths.push_back(path);
  }
}

}  // namespace

MatchConfig checked(MatchConfig config) {
  const std::size_t engines = config.engines.size();
  for (std::size_t i = 0; i < engines; ++i) {
    if (config.engines[i].command.program.empty()) fail("engine {} has no cmd=", i + 1);
  }
  if (config.concurrency < 1) fail("the concurrency must be at least 1");
  const auto referee = make_referee(config.variant, config.rules);
  if ((config.rules.places || !config.rules.teams.empty()) && (referee->seat_count() < 3 || config.rules.ccerl)) {
    fail("--teams and --places need three armies or more, as in --variant checkers:4, and no --ccerl");
  }
  referee->check_teams();
  const Schedule schedule(static_cast<int>(engines), count_sides(*referee), config.gauntlet, config.games,
                          config.shard);
  name_engines(config.engines);
  for (const EngineConfig& engine : config.engines) check_engine(engine, config.variant);
  if (config.sprt && (engines != 2 || schedule.seats() != 2)) fail("--sprt needs two engines and a game for two");
  if ((config.adjudication.draw || config.adjudication.resign) && referee->seat_count() != 2) {
    fail("adjudication by score needs a game for two");
  }
  if (referee->seat_count() != 2 && std::ranges::any_of(config.engines, &EngineConfig::ponder)) {
    fail("ponder=on needs a game for two");
  }
  check_files(config);
  return config;
}

}  // namespace yueqi::match

// Matches between scripted engines (tests/programs/scripted_engine.cpp).
#pragma once

#include <string>
#include <vector>

#include "engine/base/files.h"
#include "engine/base/text.h"
#include "tests/support/errors.h"
#include "tests/support/places.h"
#include "tools/match/match.h"
#include "tools/match/results_json.h"

namespace yueqi::testing {

inline std::string scripted_program() { return path_text(program("scripted_engine")); }

inline match::EngineConfig scripted(const std::string& name, const std::vector<std::string>& script = {}) {
  return {.name = name, .command = {scripted_program(), script}, .depth = 1, .ready_timeout = Milliseconds(60'000)};
}

inline std::string text_of(const std::string& file) { return read_file(to_path(file), 1U << 26); }

inline int occurrences(std::string_view text, std::string_view part) {
  int count = 0;
  for (auto at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1)) ++count;
  return count;
}

// A match of short games with its files in a scratch folder.
struct ScriptedMatch {
  ScratchFolder folder;
  match::MatchConfig config;
  std::vector<std::string> warnings;

  ScriptedMatch(std::vector<match::EngineConfig> engines, std::int64_t games) {
    config.engines = std::move(engines);
    config.games = games;
    config.adjudication.max_moves = 8;
    config.pgn_file = file("games.pgn");
    config.json_file = file("result.json");
    config.openings.file = path_text(fixture("match/openings.txt"));
  }

  std::string file(std::string_view name) const { return path_text(folder / name); }
  std::string pgn() const { return text_of(config.pgn_file); }
  match::Results saved() const { return match::load_results(config.json_file); }

  match::MatchResult run(match::MatchObserver observer = {}) {
    observer.warning = [this](const std::string& text) { warnings.push_back(text); };
    return match::run_match(config, observer);
  }
  std::string error() {
    return error_of([this] { run(); });
  }
};

}  // namespace yueqi::testing

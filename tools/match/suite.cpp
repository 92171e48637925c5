#include "tools/match/suite.h"

#include <algorithm>
#include <atomic>
#include <iostream>

#include "engine/base/files.h"
#include "engine/base/output_file.h"
#include "engine/base/thread_pool.h"
#include "tools/console/language.h"
#include "tools/console/output_name.h"
#include "tools/console/progress.h"
#include "tools/match/commands.h"
#include "tools/match/opening_list.h"
#include "vault/records/batch.h"
#include "vault/records/read.h"
#include "vault/records/write.h"

namespace yueqi::match {
namespace {

// Someone's games must not be replaced by their openings, and nothing in a suite tells that we made it.
void check_suite_file(const SuiteRequest& request, bool force) {
  const auto objection = [](std::string_view) -> std::string { return marked("it exists already"); };
  check_output(request.output, {vault::list_files(request.paths), objection, force});
  const auto is_ours = [&](std::string_view own) { return !promises_another_format(request.output, own); };
  if (!force && !is_ours(".pgn") && !is_ours(".epd") && !is_ours(".fen")) {
    fail("the name {} promises another format than {}; name another, or give --force", request.output, "PGN, EPD, FEN");
  }
}

// The first lines whose scores lie in the window. Each search starts afresh, so the threads change nothing.
std::vector<std::string> within_window(const std::vector<std::string>& lines, const SuiteRequest& request,
                                       const MatchConfig& config) {
  const std::size_t wanted = request.count > 0 ? request.count : lines.size();
  Settings settings = request.search.settings(config.rules);
  settings.hash_megabytes = 2;
  const Limits limits{.nodes = request.nodes};
  std::vector<char> fits(lines.size());
  std::atomic<std::size_t> next = 0;
  std::atomic<std::size_t> found = 0;
  ProgressLine progress;
  ThreadPool(request.search.workers()).run([&](int worker) {
    const auto player = make_player(config.variant, settings);
    for (std::size_t at = 0; found < wanted && (at = next++) < lines.size();) {
      if (worker == 0) progress.show(tr_error("position {} of {}; {} kept", at + 1, lines.size(), found.load()));
      player->new_game();
      SearchControl control;
      const auto position = referee_at(config.variant, vault::parse_position_line(lines[at]), config.rules);
      const int lead = std::abs(player->search(*position, limits, control, {}).lines.at(0).score.value);
      if (lead < request.min_score || lead > request.max_score) continue;
      fits[at] = 1;
      ++found;
    }
  });
  std::vector<std::string> kept;
  for (std::size_t at = 0; at < lines.size() && kept.size() < wanted; ++at) {
    if (fits[at] != 0) kept.push_back(lines[at]);
  }
  return kept;
}

std::string suite_entry(const std::string& line, const std::string& extension, const MatchConfig& config) {
  const PositionText opening = vault::parse_position_line(line);
  if (extension == ".pgn") return vault::write_pgn(vault::Record(config.variant, opening, config.rules));
  if (extension == ".epd" || extension == ".fen") return referee_at(config.variant, opening, config.rules)->fen();
  return line;
}

}  // namespace

void suite_command(const SuiteRequest& request, MatchConfig config) {
  if (request.min_score > request.max_score) {
    fail("--min-score {} is above --max-score {}", request.min_score, request.max_score);
  }
  if (!request.output.empty()) check_suite_file(request, config.force);
  config.openings.plies = config.openings.plies.value_or(SuiteRequest::usual_plies);
  OpeningList list(config, traits_of(config.variant).board == BoardShape::grid);
  list.read_files(request.paths, vault::max_record_file_bytes);
  for (const Sentence& warning : list.warnings()) warn(for_errors(warning));

  const std::vector<std::string> kept = within_window(list.lines, request, config);
  const Sentence summary = sentence("kept {} of {} distinct positions, with a lead of {} to {}", kept.size(),
                                    list.lines.size(), request.min_score, request.max_score);
  if (kept.empty()) throw Error(summary);
  std::string text;
  for (const std::string& line : kept) text += suite_entry(line, extension_of(request.output), config) + '\n';
  if (request.output.empty()) {
    std::cout << text << std::flush;
  } else {
    write_file_atomically(to_path(request.output), text);
  }
  std::cerr << for_errors(summary) + '\n';
}

}  // namespace yueqi::match

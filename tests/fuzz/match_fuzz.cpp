#include "engine/base/text.h"
#include "tests/fuzz/target.h"
#include "tools/match/arguments.h"
#include "tools/match/engines/answers.h"
#include "tools/match/fastchess.h"
#include "tools/match/openings.h"
#include "tools/match/rating/rating_report.h"
#include "tools/match/results_json.h"
#include "tools/match/standings.h"

namespace yueqi::match_fuzz {

using namespace yueqi::match;

FUZZ_TARGET(match_result) {
  const Results results = parse_results(input);
  standings(results);
  fuzz::require(parse_results(to_json(results)).tallies == results.tallies, "results are read as they were written");
}

FUZZ_TARGET(match_openings) {
  MatchConfig config;
  if (input.starts_with("# checkers")) config.variant = parse_variant("checkers");
  referee_at(config.variant, parse_openings(input, config)->for_round(3));
}

FUZZ_TARGET(match_rate) {
  GamePool pool;
  scan_pgn(input, pool);
  const RatingReport report(pool, {});
  fuzz::require(report.json().find("\"elo\":null") == std::string::npos, "every rating is finite");
  report.text();
}

// What an engine prints, and the runner's own arguments.
FUZZ_TARGET(match_lines) {
  const auto lines = split(input, '\n');
  for (const Protocol protocol : {Protocol::uci, Protocol::ucci, Protocol::uci_ranks10}) {
    Identity identity;
    Reply reply;
    for (const std::string_view line : lines) {
      read_handshake_line(protocol, line, identity);
      read_search_line(protocol, line, reply);
    }
    identity.find_option("Hash");
  }
  fuzz::accepts([](std::string_view text) { to_text(parse_sprt(text)); }, input);
  fuzz::accepts([](std::string_view text) { parse_shard(text); }, input);
  const std::vector<std::string> words(lines.begin(), lines.end());
  if (input.starts_with('-')) return static_cast<void>(translate_fastchess(words));
  if (input.starts_with("movenumber")) return static_cast<void>(parse_draw_rule(words));
  if (input.starts_with("twosided")) return static_cast<void>(parse_resign_rule(words));
  EngineConfig engine;
  apply_engine_words(engine, words);
  limits_text(engine);
}

}  // namespace yueqi::match_fuzz

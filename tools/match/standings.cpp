#include "tools/match/standings.h"

#include <algorithm>
#include <numeric>

#include "engine/base/text.h"
#include "tools/console/language.h"
#include "tools/display/style.h"
#include "tools/match/rating/rating_report.h"

namespace yueqi::match {
namespace {

std::string elo_text(const Rating& rating, int decimals = 1) {
  return formatted("{1:+.{0}f} [{2:+.{0}f}, {3:+.{0}f}]", decimals, rating.elo, rating.interval.low,
                   rating.interval.high);
}

std::string tally_text(const Tally& tally) { return formatted("+{} ={} -{}", tally.wins, tally.draws, tally.losses); }

double win_share(const Tally& tally) {
  return tally.games() == 0 ? 0 : static_cast<double>(tally.wins) / static_cast<double>(tally.games());
}

std::vector<int> ranking(const Results& results) {
  std::vector<int> order(results.engines.size());
  std::iota(order.begin(), order.end(), 0);
  std::vector<double> scores(order.size());
  for (const int engine : order) scores[engine] = results.total(engine).score(results.seats);
  std::stable_sort(order.begin(), order.end(), [&](int a, int b) { return scores[a] > scores[b]; });
  return order;
}

std::string heading(const Results& results) {
  std::vector<std::string> names;
  const std::string& limits = results.engines.front().limits;
  const bool alike = std::all_of(results.engines.begin(), results.engines.end(),
                                 [&](const EngineResults& engine) { return engine.limits == limits; });
  for (const EngineResults& engine : results.engines) {
    names.push_back(alike ? engine.name : formatted("{} ({})", engine.name, engine.limits));
  }
  const std::string title = join(names, tr(" vs ")) + (alike ? formatted(" ({})", limits) : "");
  const std::int64_t played = results.games_played();
  const std::int64_t planned = results.games_planned();
  if (results.has_all_shards()) return tr("{}: {} of {} games\n", title, played, planned);
  if (results.shards.size() == 1)
    return tr("{}: {} of {} games in shard {}/{}\n", title, played, planned, *results.shards.begin(),
              results.shard_count);
  return tr("{}: {} of {} games in {} of {} shards\n", title, played, planned, results.shards.size(),
            results.shard_count);
}

std::string duel(const Results& results) {
  const Tally tally = results.total(0);
  const Rating rating = rate(results.evidence(0));
  const auto& pairs = tally.pairs;
  return tr("Score of {}: {} ({:.1f}%)\n", results.engines[0].name, tally_text(tally), 100 * tally.score()) +
         tr("Elo: {} at 95%, LOS {:.1f}%\n", elo_text(rating), 100 * rating.superiority) +
         tr("Pairs by points (0, 0.5, 1, 1.5, 2): {}, {}, {}, {}, {}\n", pairs[0], pairs[1], pairs[2], pairs[3],
            pairs[4]);
}

int name_width(const Results& results) {
  int width = 6;
  for (const EngineResults& engine : results.engines) width = std::max(width, terminal::columns_of(engine.name));
  return width;
}

std::string pairing_lines(const Results& results) {
  std::string text;
  const Schedule schedule = results.schedule();
  for (std::size_t i = 0; i < results.tallies.size(); ++i) {
    const std::vector<int>& engines = schedule.pairings()[i];
    const Rating rating = rate(results.evidence(results.tallies[i][0], results.repeats[i].tallies[0]));
    text +=
        tr("{} vs {}: {}, Elo {}, LOS {:.1f}%\n", results.engines[engines[0]].name, results.engines[engines[1]].name,
           tally_text(results.tallies[i][0]), elo_text(rating), 100 * rating.superiority);
  }
  return text;
}

std::string win_shares(const Results& results) {
  const int width = name_width(results);
  std::string text =
      tr("{}  Seats   Wins  Draws Losses  Even share  Win share [95%]\n", terminal::padded(tr("Engine"), width));
  for (int engine = 0; engine < std::ssize(results.engines); ++engine) {
    const Tally tally = results.total(engine);
    const int seats = engine == 1 && results.engines.size() == 2 ? results.seats - 1 : 1;
    const Interval interval = share_interval(win_share(results.evidence(engine)), results.evidence(engine).games());
    text += formatted("{:{}} {:6} {:6} {:6} {:6} {:10.1f}%  {:.1f}% [{:.1f}, {:.1f}]\n", results.engines[engine].name,
                      width, seats, tally.wins, tally.draws, tally.losses, 100.0 * seats / results.seats,
                      100 * win_share(results.evidence(engine)), 100 * interval.low, 100 * interval.high);
  }
  return text;
}

// Empty unless a game has given the engine a place.
std::string places_line(const EngineResults& engine) {
  std::vector<std::string> counts;
  double taken = 0;
  double sum = 0;
  for (const std::int64_t count : engine.places) {
    counts.push_back(std::to_string(count));
    taken += static_cast<double>(count);
    sum += static_cast<double>(count) * static_cast<double>(counts.size());
  }
  return taken == 0 ? ""
                    : tr("Places of {}, from first to last: {}; average {:.2f}\n", engine.name, join(counts, ", "),
                         sum / taken);
}

std::string sprt_line(const Sprt& sprt, const Results& results) {
  constexpr std::array decisions{marked("undecided"), marked("H0 accepted"), marked("H1 accepted")};
  return tr("SPRT of {} against {} {} Elo: LLR {:.2f} ({:.2f}, {:.2f}), {}\n", sprt.elo0, sprt.elo1,
            sprt.normalized ? tr("normalized") : tr("logistic"), sprt.log_likelihood_ratio(results.evidence(0)),
            sprt.lower_bound(), sprt.upper_bound(),
            results.has_all_shards() ? looked_up(decisions[static_cast<std::size_t>(results.decision())])
                                     : sentence("to be decided when all shards are merged"));
}

// Empty if every count is 0.
std::string counts_line(std::string_view title, const EndingCounts& counts) {
  std::vector<std::string> parts;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    if (counts[i] > 0) parts.push_back(formatted("{} {}", for_output(looked_up(ending_names[i])), counts[i]));
  }
  return parts.empty() ? "" : tr("{}: {}", title, join(parts, tr(", "))) + '\n';
}

std::string first_engine_status(const Results& results) {
  const Tally tally = results.total(0);
  if (results.seats > 2) return tr_error("  {}  wins {:.1f}%", tally_text(tally), 100 * win_share(tally));
  return formatted("  {}  Elo {}", tally_text(tally), elo_text(rate(results.evidence(0)), 0)) +
         (results.sprt ? formatted("  LLR {:.2f}", results.sprt->log_likelihood_ratio(results.evidence(0))) : "");
}

}  // namespace

std::string standings(const Results& results) {
  std::string text = heading(results);
  text += results.seats > 2 ? win_shares(results) : results.engines.size() > 2 ? pairing_lines(results) : duel(results);
  for (const EngineResults& engine : results.engines) text += places_line(engine);
  if (const std::int64_t repeats = results.repeated_games(); repeats > 0) {
    text +=
        tr("Repeated games: {} of {} repeat an earlier one move for move, and do not count towards Elo or intervals\n",
           repeats, results.games_played());
  }
  if (results.sprt) text += sprt_line(*results.sprt, results);
  text += counts_line(tr("Endings"), results.endings);
  for (const EngineResults& engine : results.engines)
    text += counts_line(tr("Faults of {}", engine.name), engine.faults);
  if (results.seats == 2 && results.engines.size() > 2) {
    GamePool pool;
    pool.add(results);
    text += '\n' + RatingReport(pool, {}).text();
  }
  return text;
}

std::string status_line(const Results& results, std::optional<std::chrono::seconds> time_left) {
  constexpr std::size_t widest = 79;
  std::string text = formatted("{}/{}", results.games_played(), results.games_planned());
  if (time_left) {
    const auto seconds = time_left->count();
    text +=
        tr_error("  {}{}:{:02}:{:02} left", results.sprt ? "<" : "", seconds / 3600, seconds / 60 % 60, seconds % 60);
  }
  if (results.engines.size() == 2) return (text + first_engine_status(results)).substr(0, widest);
  for (const int engine : ranking(results)) {
    const std::string entry =
        formatted("  {} {:.0f}%", results.engines[engine].name, 100 * results.total(engine).score(results.seats));
    if (text.size() + entry.size() > widest) break;
    text += entry;
  }
  return text;
}

}  // namespace yueqi::match

#include "tools/match/rating/rating_report.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "tools/console/json.h"
#include "tools/console/language.h"
#include "tools/console/printable.h"
#include "tools/display/text_table.h"

namespace yueqi::match {
namespace {

std::string whole_elo(double elo) { return formatted("{:.0f}", std::round(elo) + 0.0); }

// JSON has no infinity, and the library writes null for it.
void write_rating(Json& json, const ListedRating& rating) {
  json["elo"] = to_hundredths(rating.elo) + 0.0;
  json["elo_low"] = to_hundredths(rating.interval.low);
  json["elo_high"] = to_hundredths(rating.interval.high);
}

Json results_of(const std::string& name, const Tally& tally) {
  return {
      {"name", name}, {"games", tally.games()}, {"wins", tally.wins}, {"draws", tally.draws}, {"losses", tally.losses}};
}

}  // namespace

RatingReport::RatingReport(const GamePool& pool, const RatingOptions& options)
    : pool_(pool),
      options_(options),
      list_(rate_players(static_cast<int>(pool.names().size()), pool.meetings(), options)),
      order_(pool.names().size()),
      totals_(order_.size()),
      opponents_(order_.size()) {
  std::iota(order_.begin(), order_.end(), 0);
  std::ranges::stable_sort(order_, {}, [&](int player) {
    return std::pair(list_.players[player].group, -to_hundredths(list_.players[player].elo));
  });
  std::vector<int> places(order_.size());
  for (int place = 0; place < std::ssize(order_); ++place) places[order_[place]] = place;
  const auto count = [&](int player, int opponent, const Tally& tally) {
    totals_[player] += tally;
    opponents_[player][places[opponent]] += tally;
  };
  for (const Meeting& meeting : pool.meetings()) {
    count(meeting.player, meeting.opponent, {meeting.wins, meeting.draws, meeting.losses});
    count(meeting.opponent, meeting.player, {meeting.losses, meeting.draws, meeting.wins});
    games_ += meeting.games();
  }
}

std::string RatingReport::table() const {
  terminal::TextTable rows{
      {tr("Rank  Player"), "Elo", tr("95% interval"), tr("Games"), tr("Wins"), tr("Draws"), tr("Losses"), tr("Score")}};
  if (list_.groups > 1) rows[0].push_back(tr("Group"));
  for (const int player : order_) {
    const ListedRating& rating = list_.players[player];
    const Tally& tally = totals_[player];
    rows.push_back({formatted("{:4}  {}", rows.size(), printable(pool_.names()[player])), whole_elo(rating.elo),
                    formatted("[{}, {}]", whole_elo(rating.interval.low), whole_elo(rating.interval.high)),
                    std::to_string(tally.games()), std::to_string(tally.wins), std::to_string(tally.draws),
                    std::to_string(tally.losses), formatted("{:.1f}%", 100 * tally.score())});
    if (list_.groups > 1) rows.back().push_back(std::to_string(rating.group + 1));
  }
  return terminal::table_text(rows, {});
}

std::string RatingReport::cross_table() const {
  constexpr int widest = 12;
  const int size = static_cast<int>(std::min<std::size_t>(order_.size(), widest));
  terminal::TextTable rows{{tr("Points/games against")}};
  for (int place = 0; place < size; ++place) {
    const int player = order_[place];
    rows[0].push_back(std::to_string(place + 1));
    rows.push_back({formatted("{:4}  {}", place + 1, printable(pool_.names()[player]))});
    for (int other = 0; other < size; ++other) {
      const auto met = opponents_[player].find(other);
      const Tally tally = met == opponents_[player].end() ? Tally{} : met->second;
      rows.back().push_back(tally.games() == 0 ? "-"
                                               : formatted("{}{}/{}", tally.wins + tally.draws / 2,
                                                           tally.draws % 2 != 0 ? ".5" : "", tally.games()));
    }
  }
  return terminal::table_text(rows, {});
}

std::string RatingReport::notes() const {
  std::string text = options_.anchor ? tr("Ratings and intervals are measured from {}.\n",
                                          printable(pool_.names()[options_.anchor->player]))
                                     : tr("Ratings and intervals are measured from the average.\n");
  if (const auto& red = list_.red_advantage) {
    text += tr("Red's advantage: {} Elo [{}, {}]\n", whole_elo(red->elo), whole_elo(red->interval.low),
               whole_elo(red->interval.high));
  } else {
    text += tr("Red's advantage cannot be told from these games, and is taken as 0.\n");
  }
  const auto is_open = [](const ListedRating& rating) {
    return std::isinf(rating.interval.high - rating.interval.low);
  };
  if (std::ranges::any_of(list_.players, is_open)) {
    text += tr("Where all games went one way, the rating counts one more as drawn, and the interval is open.\n");
  }
  if (list_.groups > 1) {
    text += tr("The players are not connected: no game joins the {} groups, so only ratings within a group compare.\n",
               list_.groups);
  }
  return text;
}

std::string RatingReport::text() const { return order_.empty() ? "" : cross_table() + '\n' + table() + notes(); }

std::string RatingReport::json() const {
  Json json{{"version", json_version},           {"games", games_},
            {"repeated_games", pool_.repeats()}, {"unrated_games", pool_.unrated()},
            {"connected", list_.groups == 1},    {"groups", list_.groups},
            {"red_advantage", nullptr}};
  if (list_.red_advantage) write_rating(json["red_advantage"], *list_.red_advantage);
  // The players are written one at a time: a tree of the whole cross table would take far more memory than its text.
  std::string text = json_text(json);
  text.pop_back();
  text += R"(,"players":[)";
  for (const int player : order_) {
    Json row = results_of(pool_.names()[player], totals_[player]);
    write_rating(row, list_.players[player]);
    row["group"] = list_.players[player].group + 1;
    for (const auto& [place, tally] : opponents_[player])
      row["opponents"].push_back(results_of(pool_.names()[order_[place]], tally));
    text += (player == order_.front() ? "" : ",") + json_text(row);
  }
  return text + "]}\n";
}

}  // namespace yueqi::match

#include "tools/review/roster.h"

#include <algorithm>

#include "engine/base/text.h"
#include "protocol/games/wording.h"
#include "tools/console/language.h"
#include "vault/database/heading.h"
#include "vault/notation/glyphs.h"

namespace yueqi::review {
namespace {

void add_headings(std::vector<std::string>& row) {
  row.insert(row.end(), {tr("Moves"), tr("Best"), tr("Inaccuracies"), tr("Mistakes"), tr("Blunders"), tr("Mean loss")});
}

void add_cells(std::vector<std::string>& row, const SideSummary& summary) {
  for (const int count : {summary.moves, summary.best_moves, summary.marks[1], summary.marks[2], summary.marks[3]}) {
    row.push_back(std::to_string(count));
  }
  row.push_back(formatted("{:.1f}%", summary.mean_loss()));
}

}  // namespace

void SideSummary::add(std::span<const MoveReview> reviews, int seat) {
  for (const MoveReview& review : reviews) {
    if (review.seat != seat || review.move == "pass" || review.move == "resign") continue;
    ++moves;
    best_moves += review.move == review.best_line.front();
    ++marks[static_cast<int>(review.mark)];
    loss += review.loss;
  }
}

SideSummary summarise(std::span<const MoveReview> moves, int seat) {
  SideSummary summary;
  summary.add(moves, seat);
  return summary;
}

std::string Roster::key_of(const std::string& name) const {
  // A search key has no punctuation, but Yueqi 1.10 is not Yueqi 11.0, nor Engine+ Engine.
  const bool is_program = name.find_first_of("0123456789+") != std::string::npos &&
                          aliases_.keys_matching(vault::search_key(name)).empty() &&
                          std::ranges::all_of(name, [](char letter) { return (letter & 0x80) == 0; });
  const std::string key = aliases_.player_of(name);
  return is_program || key.empty() ? lower_case(join(split_words(name), "")) : key;
}

void Roster::add(const Subject& game, std::span<const MoveReview> moves) {
  using Fortune = Contestant::Fortune;
  for (int seat = 0; seat < game.seat_count(); ++seat) {
    // Records pad names with spaces of either width, even inside.
    const std::string name = join(split_words(vault::folded(game.seats[seat].name)));
    PlayerSummary& player = players_[key_of(name)];
    // A spelling without a team is shorter.
    if (player.games == 0 || vault::search_key(name).size() < vault::search_key(player.name).size()) player.name = name;
    ++player.games;
    player.wins += game.seats[seat].fortune == Fortune::won;
    player.draws += game.seats[seat].fortune == Fortune::drew;
    player.losses += game.seats[seat].fortune == Fortune::lost;
    player.play.add(moves, seat);
  }
}

std::vector<PlayerSummary> Roster::players() const {
  std::multimap<int, const PlayerSummary*> by_games;
  for (const auto& [name, player] : players_) by_games.emplace(-player.games, &player);
  std::vector<PlayerSummary> sorted;
  sorted.reserve(by_games.size());
  for (const auto& [games, player] : by_games) sorted.push_back(*player);
  return sorted;
}

terminal::TextTable sides_table(const Subject& game, std::span<const MoveReview> moves) {
  terminal::TextTable table{{""}};
  add_headings(table[0]);
  for (int seat = 0; seat < game.seat_count(); ++seat) {
    table.push_back({for_output(seat_title(game.seats[seat].seat))});
    add_cells(table.back(), summarise(moves, seat));
  }
  return table;
}

terminal::TextTable players_table(const Roster& roster) {
  terminal::TextTable table{{tr("Player"), tr("Games"), tr("W-D-L")}};
  add_headings(table[0]);
  for (const PlayerSummary& player : roster.players()) {
    table.push_back(
        {player.name, std::to_string(player.games), formatted("{}-{}-{}", player.wins, player.draws, player.losses)});
    add_cells(table.back(), player.play);
  }
  return table;
}

}  // namespace yueqi::review

#include "tools/match/rating/game_pool.h"

#include "engine/base/error.h"

namespace yueqi::match {

void GamePool::add(const PlayedGame& game) {
  using vault::Result;
  const auto is_named = [](const std::string& name) { return !name.empty() && name != "?"; };
  const std::vector<std::string>& players = game.players;
  if (game.result == Result::unknown || players.size() != 2 || !is_named(players[0]) || !is_named(players[1]) ||
      players[0] == players[1]) {
    ++unrated_;
    return;
  }
  const int winner = game.result == Result::draw ? -1 : game.result == Result::red_wins ? 0 : 1;
  // A bare record with no more than a move by each side holds only a result, and so repeats nothing.
  const bool is_game = game.moves.moves() > 2 || game.has_comments;
  const auto print = is_game ? std::optional(game.moves.finish(players, game.fen, winner)) : std::nullopt;
  const int red = player(players[0]);
  add_game(red, player(players[1]), winner < 0 ? 1 : 2 - 2 * winner, print);
}

void GamePool::add(const vault::Record& record) {
  PlayedGame game{{std::string(record.tag("Red")), std::string(record.tag("Black"))}};
  const PositionText line = record.line();
  game.fen = line.fen;
  for (const std::string& move : line.moves) game.moves.add_move(move);
  game.has_comments = record.is_annotated();
  game.result = record.result;
  add(game);
}

// The games that are not in the log, as in a result of version 1, have no known colours.
void GamePool::add(const Results& results) {
  if (results.seats != 2) fail("a rating list needs a game for two, and this match has {} seats", results.seats);
  const Schedule schedule = results.schedule();
  for (std::size_t pairing = 0; pairing < results.tallies.size(); ++pairing) {
    Tally rest = results.tallies[pairing][0];
    if (rest.games() == 0) continue;
    const int first = player(results.engines[schedule.pairings()[pairing][0]].name);
    const int second = player(results.engines[schedule.pairings()[pairing][1]].name);
    Tally known = results.repeats[pairing].tallies[0];
    repeats_ += known.games();
    for (const LoggedGame& game : parse_game_log(results.repeats[pairing].log, 2)) {
      const bool is_red = game.turn % 2 == 0;
      add_game(is_red ? first : second, is_red ? second : first, game.half_points[is_red ? 0 : 1], game.fingerprint);
      known.add_game(game.half_points[0]);
    }
    rest.add(known, -1);
    if (rest.games() == 0) continue;
    Meeting& others = meeting(first, second, false);
    others.wins += rest.wins;
    others.draws += rest.draws;
    others.losses += rest.losses;
  }
}

std::optional<int> GamePool::find(const std::string& name) const {
  const auto found = players_.find(name);
  return found == players_.end() ? std::nullopt : std::optional(found->second);
}

int GamePool::player(const std::string& name) {
  const auto [entry, is_new] = players_.try_emplace(name, static_cast<int>(names_.size()));
  if (is_new) names_.push_back(name);
  return entry->second;
}

Meeting& GamePool::meeting(int player, int opponent, bool as_red) {
  const std::uint64_t key = (std::uint64_t(player) << 32 | std::uint64_t(opponent)) << 1 | std::uint64_t(as_red);
  const auto [entry, is_new] = places_.try_emplace(key, meetings_.size());
  if (is_new) meetings_.push_back({player, opponent, as_red});
  return meetings_[entry->second];
}

void GamePool::add_game(int red, int black, int half_points, std::optional<std::uint64_t> fingerprint) {
  if (fingerprint && !fingerprints_.insert(*fingerprint).second) {
    ++repeats_;
    return;
  }
  Meeting& games = meeting(red, black, true);
  ++(half_points == 2 ? games.wins : half_points == 1 ? games.draws : games.losses);
}

}  // namespace yueqi::match

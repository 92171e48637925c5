#include "vault/database/opening_tree.h"

#include <algorithm>
#include <map>

#include "engine/base/format.h"
#include "vault/database/copies.h"
#include "vault/database/names.h"
#include "vault/database/position_index.h"

namespace yueqi::vault {
namespace {

// The last two years of play, and at least a tenth of the games. If that leaves few before, the last third.
GameDate start_of_lately(std::span<const PlayedGame> games) {
  constexpr std::size_t fewest = 3;
  std::vector<int> dates;
  for (const PlayedGame& game : games) {
    if (game.date) dates.push_back(game.date.number);
  }
  if (dates.size() < 2 * fewest) return {};
  std::ranges::sort(dates, std::greater());
  std::size_t recent = std::ranges::count_if(dates, [&](int date) { return date > dates[0] - 2'00'00; });
  recent = std::max({recent, fewest, dates.size() / 10});
  if (dates.size() - recent < fewest) recent = std::max(dates.size() / 3, fewest);
  return dates[recent - 1] > dates.back() ? GameDate{dates[recent - 1]} : GameDate{};
}

struct Passenger {
  const PlayedGame* game;
  bool is_mirrored = false;

  Move move(std::size_t ply) const { return is_mirrored ? mirrored(game->moves[ply]) : game->moves[ply]; }
};

// By their next moves. In a symmetric position, the games that chose the rarer of two twins are mirrored.
std::map<std::uint16_t, std::vector<Passenger>> split_by_move(std::span<const Passenger> passengers, std::size_t ply,
                                                              const Position& position) {
  const PositionHash hash(position);
  std::map<std::uint16_t, int> counts;
  for (const Passenger& passenger : passengers) {
    if (ply < passenger.game->moves.size()) ++counts[passenger.move(ply).code()];
  }
  const auto rank = [&](Move move) { return std::pair(counts[move.code()], move.code()); };
  std::map<std::uint16_t, std::vector<Passenger>> groups;
  for (Passenger passenger : passengers) {
    if (ply >= passenger.game->moves.size()) continue;
    const Move move = passenger.move(ply);
    passenger.is_mirrored ^= hash.plain() == hash.in_mirror() && rank(mirrored(move)) > rank(move);
    groups[passenger.move(ply).code()].push_back(passenger);
  }
  return groups;
}

void grow(OpeningNode& node, std::span<const Passenger> passengers, std::size_t ply, const Position& position,
          const Opening* named, GameDate lately) {
  for (const Passenger& passenger : passengers) {
    const GameDate date = passenger.game->date;
    node.tally.add(*passenger.game);
    if (date && lately) ++(date.number >= lately.number ? node.recent : node.earlier);
  }
  const Opening* opening = ply <= opening_plies ? opening_of(position) : nullptr;
  if (opening != nullptr && (named == nullptr || opening > named)) named = node.opening = opening;
  if (ply >= (passengers.size() > 1 ? OpeningTree::most_shared_plies : OpeningTree::most_lone_plies)) return;
  for (const auto& [code, group] : split_by_move(passengers, ply, position)) {
    OpeningNode& child = node.next.emplace_back();
    Position after = position;
    after.make(child.move = Move::from_code(code));
    grow(child, group, ply + 1, after, named, lately);
  }
  std::ranges::stable_sort(node.next, std::greater(), [](const OpeningNode& child) {
    return std::pair(child.tally.games, child.tally.last.number);
  });
}

// Archives hold a game many times over, under other tags, and one loss would pass for a habit.
class CopyFilter {
 public:
  // Whether the game is a long one whose moves, as far as both go, and result have been seen: against the same opponent
  // in the same year, as far as those are known, or on the same day.
  bool has_seen(const FoundGame& found, Side side) {
    const StoredGame stored = stored_form(found.record);
    if (stored.moves.size() < std::size_t{2} * long_game_plies) return false;
    const Seen game{stored.moves, person_key(found.record.tag(name_of(~side))), found.date};
    std::vector<Seen>& others = seen_[formatted("{} {} {} {}", index(side), result_text(stored.result), stored.start,
                                                stored.moves.substr(0, std::size_t{2} * long_game_plies))];
    const bool is_copy = std::ranges::any_of(others, [&](const Seen& other) {
      const bool opponents_agree = game.opponent.empty() || other.opponent.empty() || game.opponent == other.opponent;
      const bool years_agree = !game.date || !other.date || game.date.year() == other.date.year();
      const bool is_same_day = game.date.number % 100 != 0 && game.date.number == other.date.number;
      return (game.moves.starts_with(other.moves) || other.moves.starts_with(game.moves)) &&
             (is_same_day || (opponents_agree && years_agree));
    });
    if (others.size() < most_kept) others.push_back(game);
    return is_copy;
  }

 private:
  static constexpr std::size_t most_kept = 64;

  struct Seen {
    std::string moves;
    std::string opponent;
    GameDate date;
  };

  std::map<std::string, std::vector<Seen>> seen_;
};

PlayedGame played_as(Side side, const FoundGame& found) {
  const Record& record = found.record;
  PlayedGame game{.id = found.id, .date = found.date, .opening = found.opening};
  if (record.start().position.key() == standard_start().position.key()) game.moves = record.main_line();
  game.moves.resize(std::min(game.moves.size(), PlayedGame::most_plies));
  if (record.result == Result::unknown) return game;
  game.half_points = record.result == Result::draw                                ? 1
                     : (record.result == Result::red_wins) == (side == Side::red) ? 2
                                                                                  : 0;
  return game;
}

}  // namespace

void Tally::add(const PlayedGame& game) {
  if (games++ == 0) latest_id = game.id;
  wins += game.half_points == 2;
  draws += game.half_points == 1;
  losses += game.half_points == 0;
  if (game.date && (!first || game.date.number < first.number)) first = game.date;
  if (game.date.number > last.number) last = game.date;
}

OpeningTree::OpeningTree(Side colour, std::vector<PlayedGame> newest_first)
    : side(colour), games(std::move(newest_first)), lately(start_of_lately(games)) {
  std::vector<Passenger> passengers;
  for (const PlayedGame& game : games) passengers.push_back({&game});
  grow(root, passengers, 0, standard_start().position, nullptr, lately);
}

PlayerOpenings player_openings(const std::string& file, const GameQuery& query) {
  PlayerOpenings player{find_player(file, query.players.at(0))};
  std::array<std::vector<PlayedGame>, 2> games;
  CopyFilter copies;
  search_games(file, query, [&](const FoundGame& found) {
    bool has_played = false;
    bool is_copy = false;
    for (const Side side : xiangqi::both_sides) {
      if (std::ranges::count(player.spellings, search_key(found.record.tag(name_of(side))), &Spelling::key) == 0)
        continue;
      has_played = true;
      is_copy = copies.has_seen(found, side);
      if (!is_copy) games[index(side)].push_back(played_as(side, found));
    }
    (is_copy ? player.copies : player.games) += has_played;
    return true;
  });
  for (const Side side : xiangqi::both_sides) player.trees.emplace_back(side, std::move(games[index(side)]));
  return player;
}

}  // namespace yueqi::vault

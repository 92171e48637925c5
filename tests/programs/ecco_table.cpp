// ecco_table FOLDER: prints vault/database/ecco.txt, from the ECCO tags of the master games in that folder. On standard
// error it says how often a table that is made without every fifth game gives those games their own codes.
#include <algorithm>
#include <iostream>
#include <map>
#include <set>

#include "engine/base/format.h"
#include "engine/xiangqi/board/move_text.h"
#include "vault/database/ecco.h"
#include "vault/database/position_index.h"
#include "vault/records/batch.h"

namespace yueqi::vault {
namespace {

struct TaggedGame {
  std::string code;
  std::vector<Move> moves;
  std::vector<std::uint64_t> positions;  // after each move
  std::string guess;
};

struct Table {
  std::map<std::uint64_t, std::string> codes;
  std::set<std::string> lines;

  void follow(TaggedGame& game, std::size_t ply) const {
    if (ply < game.moves.size() && codes.contains(game.positions[ply])) game.guess = codes.at(game.positions[ply]);
  }
};

std::vector<TaggedGame> tagged_games(const std::string& folder) {
  std::map<std::string, TaggedGame> distinct;
  Batch({[](const std::string&) {}}).read(list_files({&folder, 1}), [&](const Record& record) {
    Position position = record.start().position;
    if (record.tag("ECCO").size() != 3 || position.key() != standard_start().position.key()) return;
    TaggedGame game{std::string(record.tag("ECCO")), record.main_line()};
    std::string text;
    for (const Move move : game.moves) text += to_text(move);
    game.moves.resize(std::min<std::size_t>(game.moves.size(), ecco_plies));
    for (const Move move : game.moves) {
      position.make(move);
      game.positions.push_back(PositionHash(position).either());
    }
    distinct.emplace(text, game);
  });
  std::vector<TaggedGame> games;
  for (auto& [text, game] : distinct) games.push_back(std::move(game));
  return games;
}

// The commonest code of a position's games, if that is right for two more of them than the table so far. Where many
// games have yet to part ways it is the lowest, since ECCO numbers an opening before its variations.
std::string code_to_list(std::span<const TaggedGame* const> group) {
  std::map<std::string, int> counts;
  int right = 0;
  for (const TaggedGame* game : group) {
    ++counts[game->code];
    right += game->guess == game->code;
  }
  const auto& [commonest, count] =
      *std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; });
  if (group.size() < 30 || 2 * count >= std::ssize(group)) return count >= right + 2 ? commonest : "";
  const auto lowest = std::ranges::find_if(counts, [](const auto& entry) { return entry.second >= 2; });
  const auto has_it = [&](const TaggedGame* game) { return game->guess == lowest->first; };
  return lowest == counts.end() || std::ranges::all_of(group, has_it) ? "" : lowest->first;
}

Table learn(std::vector<TaggedGame> games) {
  Table table;
  for (std::size_t ply = 0; ply < ecco_plies; ++ply) {
    std::map<std::uint64_t, std::vector<const TaggedGame*>> groups;
    for (const TaggedGame& game : games) {
      if (ply < game.moves.size()) groups[game.positions[ply]].push_back(&game);
    }
    for (const auto& [position, group] : groups) {
      std::string line = code_to_list(group);
      if (line.empty() || !table.codes.emplace(position, line).second) continue;
      for (const Move move : std::span(group[0]->moves).first(ply + 1)) line += ' ' + to_text(move);
      table.lines.insert(line);
    }
    for (TaggedGame& game : games) table.follow(game, ply);
  }
  return table;
}

void report_accuracy(const std::vector<TaggedGame>& games) {
  std::array<std::vector<TaggedGame>, 2> parts;
  for (std::size_t at = 0; at < games.size(); ++at) parts[at % 5 == 0].push_back(games[at]);
  const Table table = learn(parts[0]);
  int right = 0;
  for (TaggedGame& game : parts[1]) {
    for (std::size_t ply = 0; ply < ecco_plies; ++ply) table.follow(game, ply);
    right += game.guess == game.code;
  }
  std::cerr << formatted("{} of {} games that were left out get their own codes\n", right, parts[1].size());
}

}  // namespace
}  // namespace yueqi::vault

int main(int argc, char** argv) try {
  if (argc != 2) return 2;
  const auto games = yueqi::vault::tagged_games(argv[1]);
  yueqi::vault::report_accuracy(games);
  std::cout
      << "# ECCO codes, each with a line to a position that has it. Written by tests/programs/ecco_table.cpp.\n"
         "# Computed from the tags of the Chinese Chess Practical Dataset by Yu-Han Tseng and Bo-Nian Chen (2026),\n"
         "# https://github.com/Yvonne761/Chinese-Chess-Practical-Dataset, under CC BY 4.0.\n";
  for (const std::string& line : yueqi::vault::learn(games).lines) std::cout << line << '\n';
  return std::cout.flush() ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}

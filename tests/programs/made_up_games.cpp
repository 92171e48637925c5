// made_up_games COUNT: prints that many games as PGN in Chinese notation, for tools/scripts/games-benchmark.sh. They
// open as the embedded vault's games do and go on at random, to the length of master games.
#include <iostream>
#include <unordered_map>

#include "engine/base/format.h"
#include "engine/base/random.h"
#include "engine/base/text.h"
#include "engine/xiangqi/board/fen.h"
#include "engine/xiangqi/board/move_generation.h"
#include "vault/book/vault.h"
#include "vault/notation/notation.h"

namespace yueqi::vault {
namespace {

class GameMaker {
 public:
  std::string next(std::int64_t number) {
    const std::string red = player();
    const std::string black = player();
    const auto year = 1960 + random_.below(60);
    const auto month = 1 + random_.below(12);
    const std::string_view result = std::array{"1-0", "0-1", "1/2-1/2"}[random_.below(3)];
    return formatted(
        "[Game \"Chinese Chess\"]\n[Event \"{0}年全国象棋个人赛 第{1}局\"]\n[Date \"{0}.{2:02}.{3:02}\"]\n[Site "
        "\"北京\"]\n"
        "[Red \"{4}\"]\n[Black \"{5}\"]\n[Result \"{6}\"]\n\n{7}{6}\n\n",
        year, number, month, 1 + number % 28, red, black, result, moves());
  }

 private:
  std::string player() {
    constexpr std::string_view surnames = "王李张刘陈杨赵黄周吴徐孙胡朱高林";
    constexpr std::string_view given = "天一荣华国庆文明志强大海东平永川";
    std::string name;
    for (const std::string_view glyphs : {surnames, given, given}) name += glyphs.substr(3 * random_.below(16), 3);
    return name;
  }

  std::string moves() {
    std::string text;
    Position position = start_;
    bool is_in_vault = true;
    for (std::uint64_t ply = 0, plies = 40 + random_.below(85); ply < plies; ++ply) {
      Move move = is_in_vault ? vault_move(position) : Move{};
      is_in_vault = static_cast<bool>(move);
      if (!move) {
        const xiangqi::MoveList legal = legal_moves(position);
        if (legal.empty()) break;
        move = legal[random_.below(legal.size())];
      }
      if (ply % 2 == 0) text += std::to_string(ply / 2 + 1) + ". ";
      (text += write_move(position, move, Notation::chinese)) += ply % 2 == 0 ? ' ' : '\n';
      position.make(move);
    }
    return text;
  }

  Move vault_move(const Position& position) {
    const auto [known, is_new] = probed_.try_emplace(position.key());
    if (is_new) known->second = vault_.probe(position);
    Move chosen{};
    std::uint64_t total = 0;
    for (const VaultMove& move : known->second) {
      total += move.counts.games;
      if (random_.below(total) < move.counts.games) chosen = move.move;
    }
    return chosen;
  }

  Random random_{1};
  Position start_ = xiangqi::parse_fen(xiangqi::start_fen).position;
  Vault vault_ = Vault::embedded();
  std::unordered_map<std::uint64_t, std::vector<VaultMove>> probed_;
};

}  // namespace
}  // namespace yueqi::vault

int main(int argc, char** argv) try {
  const std::int64_t count = argc > 1 ? yueqi::parse_integer(argv[1]).value_or(0) : 0;
  yueqi::vault::GameMaker maker;
  for (std::int64_t number = 1; number <= count; ++number) std::cout << maker.next(number);
  return count > 0 && std::cout.flush() ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}

#include "tools/match/game_log.h"

#include <charconv>

#include "engine/base/bytes.h"
#include "engine/base/error.h"
#include "engine/base/random.h"
#include "engine/base/text.h"
#include "engine/xiangqi/board/fen.h"

namespace yueqi::match {

std::uint64_t Fingerprint::finish(std::span<const std::string> players, std::string_view fen, int winner) const {
  if (fen == xiangqi::start_fen) fen = {};
  std::uint64_t sum = sum_ + winner;
  for (const std::string& player : players) sum = Random(sum).next() ^ checksum(player);
  return Random(Random(sum).next() ^ checksum(fen)).next() >> 16;
}

std::string to_text(const LoggedGame& game) {
  std::string text = formatted("{}:{:012x}:", game.turn, game.fingerprint);
  for (const int points : game.half_points) text += static_cast<char>('0' + points);
  return text + ' ';
}

std::vector<LoggedGame> parse_game_log(std::string_view log, std::size_t engines) {
  std::vector<LoggedGame> games;
  for (const std::string_view entry : split_words(log)) {
    const std::vector<std::string_view> parts = split(entry, ':');
    LoggedGame& game = games.emplace_back();
    game.turn = parse_integer(parts[0]).value_or(-1);
    if (parts.size() == 3) {
      std::from_chars(parts[1].data(), parts[1].data() + parts[1].size(), game.fingerprint, 16);
      for (const char digit : parts[2]) {
        if (digit >= '0' && digit <= '2') game.half_points.push_back(digit - '0');
      }
    }
    if (game.turn < 0 || game.half_points.size() != engines || to_text(game) != std::string(entry) + ' ') {
      fail("its log of games is damaged at {}", quote(entry));
    }
  }
  return games;
}

}  // namespace yueqi::match

// Telling a game that repeats an earlier one, in a match, across its shards, and among the files of a rating list.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace yueqi::match {

// 48 bits that are the same for games with the same players in the same seats, start, moves and result.
class Fingerprint {
 public:
  // Case and hyphens do not count, so H2-E2 is h2e2.
  void add_move(std::string_view move) {
    for (const char byte : move) {
      if (byte != '-') mix(byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte);
    }
    ++moves_;
  }
  int moves() const { return moves_; }
  // `fen` may be empty for the usual start. `winner` is a seat, or -1.
  std::uint64_t finish(std::span<const std::string> players, std::string_view fen, int winner) const;

 private:
  void mix(int byte) { sum_ = (sum_ ^ static_cast<unsigned char>(byte)) * 0x100000001B3; }

  std::uint64_t sum_ = 1;
  int moves_ = 0;
};

// A game of one pairing that was no repeat.
struct LoggedGame {
  std::int64_t turn = 0;  // the pairing's games before it in the schedule
  std::uint64_t fingerprint = 0;
  std::vector<int> half_points;  // of the pairing's engines
};

// A log is text, so that it need not be written anew after each game: TURN:FINGERPRINT:HALF_POINTS and a space for
// each.
std::string to_text(const LoggedGame& game);
// Throws Error.
std::vector<LoggedGame> parse_game_log(std::string_view log, std::size_t engines);

}  // namespace yueqi::match

// The games of a rating list, gathered from records and match results.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "tools/match/game_log.h"
#include "tools/match/results.h"
#include "tools/rating/rating_list.h"
#include "vault/records/record.h"

namespace yueqi::match {

// As much of a game as a rating needs.
struct PlayedGame {
  std::vector<std::string> players = std::vector<std::string>(2);  // by seat
  std::string fen;
  Fingerprint moves;
  bool has_comments = false;
  vault::Result result = vault::Result::unknown;
};

class GamePool {
 public:
  void add(const PlayedGame& game);
  void add(const vault::Record& record);
  // Throws Error unless it is a match for two seats.
  void add(const Results& results);

  const std::vector<std::string>& names() const { return names_; }
  std::optional<int> find(const std::string& name) const;
  // Without the repeats.
  const std::vector<Meeting>& meetings() const { return meetings_; }
  std::int64_t repeats() const { return repeats_; }
  // Games without a result, or without two different named players.
  std::int64_t unrated() const { return unrated_; }

 private:
  int player(const std::string& name);
  Meeting& meeting(int player, int opponent, bool as_red);
  void add_game(int red, int black, int half_points, std::optional<std::uint64_t> fingerprint);

  std::vector<std::string> names_;
  std::unordered_map<std::string, int> players_;
  std::vector<Meeting> meetings_;
  std::unordered_map<std::uint64_t, std::size_t> places_;  // in meetings_
  std::unordered_set<std::uint64_t> fingerprints_;
  std::int64_t repeats_ = 0;
  std::int64_t unrated_ = 0;
};

// Adds the games of decoded PGN. It reads tags and words and plays no move, which makes it many times as fast as the
// reader of records, and lets it take any game for two.
void scan_pgn(std::string_view text, GamePool& pool);

}  // namespace yueqi::match

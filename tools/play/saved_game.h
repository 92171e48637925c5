// A game of either kind as a PGN file.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/games/variant.h"

namespace yueqi::play {

struct SavedGame {
  Variant variant;
  PositionText game;
  RepetitionRule repetition = RepetitionRule::asian;
  std::string result = "*";  // as PGN has it
  std::string reason;        // why the game ended; empty if it did not
  std::string date;
  std::vector<std::string> players;  // by seat

  // Only in games that `yueqi play` saved.
  std::string people;  // as parse_people() takes it
  std::optional<int> level;

  RuleSettings rules() const { return {.repetition = repetition}; }
  bool is_over() const { return result != "*" || !reason.empty(); }
};

std::string to_pgn(const SavedGame& saved);

// Takes any xiangqi record, or a checkers PGN, and checks every move of its first game. Throws Error.
SavedGame parse_saved_game(std::string_view bytes);
// The error also names the file.
SavedGame load_saved_game(const std::filesystem::path& path);

}  // namespace yueqi::play

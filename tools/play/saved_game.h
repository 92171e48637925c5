// A game of either kind as a PGN file.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/games/variant.h"

namespace yueqi::vault {
struct MainLine;
}

namespace yueqi::play {

struct SavedGame {
  Variant variant;
  PositionText game;
  RuleSettings rules;
  std::string result = "*";  // as PGN has it
  std::string reason;        // why the game ended; empty if it did not
  std::string date;
  std::vector<std::string> players;  // by seat

  // Only in games that `yueqi play` saved.
  std::string people;  // as parse_people() takes it
  std::optional<int> level;

  // The record that it was read from, if any, whose tags and notes are written with it.
  std::shared_ptr<const vault::MainLine> source;
  std::vector<std::string> warnings;  // what is damaged in that record, or left out
  std::string advice;

  bool is_over() const { return result != "*" || !reason.empty(); }
};

std::string to_pgn(const SavedGame& saved);
// PGN, XQF or DhtmlXQ, as the name promises. Throws Error for any other promise.
std::string in_format_of(const std::string& file, const SavedGame& saved, std::vector<std::string>& warnings);

// Takes any xiangqi record, or a checkers PGN, and checks every move of its first game. Throws Error.
SavedGame parse_saved_game(std::string_view bytes, std::string_view encoding = {});
// The error also names the file.
SavedGame load_saved_game(const std::filesystem::path& path, std::string_view encoding = {});

}  // namespace yueqi::play

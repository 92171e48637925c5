// A game of either kind as a PGN file.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/sentence.h"
#include "protocol/games/variant.h"

namespace yueqi::vault {
struct MainLine;
}

namespace yueqi {
class NoteTree;
}

namespace yueqi::play {

constexpr std::uint64_t largest_game_file = std::uint64_t{64} << 20;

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

  // The record that it was read from, if any, whose tags are written with it.
  std::shared_ptr<const vault::MainLine> source;
  std::vector<std::string> warnings;  // what is damaged in that record, or left out
  std::string advice;
  std::shared_ptr<const NoteTree> notes;  // may be null

  bool is_over() const { return result != "*" || !reason.empty(); }
};

// "xiangqi" or "checkers".
Sentence game_title(const Variant& variant);
// A player as a file names it, such as "Person" or "Yueqi level 3".
Sentence player_title(std::string_view name);

std::string to_pgn(const SavedGame& saved);
// PGN, XQF or DhtmlXQ, as the name promises. Throws Error for any other promise.
std::string in_format_of(const std::string& file, const SavedGame& saved, std::vector<Sentence>& warnings);
std::string in_format_of(const std::string& file, const SavedGame& saved, std::vector<std::string>& warnings);

// Checks every move, by `house_rules` if the record states none. Throws Error.
SavedGame saved_game_of(vault::MainLine record, const RuleSettings& house_rules = {});
// The same for the first game of any xiangqi record, or of a checkers PGN.
SavedGame parse_saved_game(std::string_view bytes, std::string_view encoding = {},
                           const RuleSettings& house_rules = {});
// The error also names the file.
SavedGame load_saved_game(const std::filesystem::path& path, std::string_view encoding = {},
                          const RuleSettings& house_rules = {});

}  // namespace yueqi::play

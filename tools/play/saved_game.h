// A game of either kind as a file. Who plays, and why it ended, are tags of its record.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "protocol/games/variant.h"
#include "tools/play/seat_tags.h"
#include "vault/records/read.h"

namespace yueqi::play {

using vault::Record;

constexpr std::uint64_t largest_game_file = std::uint64_t{64} << 20;

// A game to go on with, and what was learnt on reading it.
struct FoundGame {
  Record record = Record();
  std::string name{};    // in the history, if it came from there
  Sentences warnings{};  // what is damaged in its file, or left out
  Sentence note{};
};

inline bool is_over(const Record& game) { return game.result != vault::Result::unknown || !game.tag("Reason").empty(); }

inline Sentence game_title(const Variant& variant) { return looked_up(traits_of(variant).title); }

// Names its rules, and the oldest format that can hold it.
void tag_rules(Record& game);

// PGN, XQF or DhtmlXQ, as the name promises. Throws Error for any other promise.
std::string in_format_of(const std::string& file, const Record& game, Sentences& warnings);

// The first game of any xiangqi record, or of a checkers PGN. Throws Error.
FoundGame parse_saved_game(std::string_view bytes, std::string_view encoding = {},
                           const RuleSettings& house_rules = {});
// The error also names the file.
FoundGame load_saved_game(const std::filesystem::path& path, std::string_view encoding = {},
                          const RuleSettings& house_rules = {});

// The comments on the position after those moves, a line each.
std::string comment_at(const Record& game, Record::Line place);

}  // namespace yueqi::play

// Reading game records. The format and the text encoding are told from the content, unless `encoding` names
// the latter, as --encoding does.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/sentence.h"
#include "vault/records/record.h"

namespace yueqi::vault {

constexpr std::uint64_t max_record_file_bytes = std::uint64_t{1} << 30;

// What became of one game of a file.
struct Reading {
  int number = 0;                // from 1
  std::optional<Record> record;  // absent if the game is refused
  Sentence error;                // why, with the ply where there is one
  Sentences warnings;            // what was left out of an accepted game, such as an illegal variation
  // These two are about the whole file, and come with its first game.
  Sentence damage;
  Sentence note;  // advice that is no fault, such as to name the encoding

  Sentences all_warnings() const {
    Sentences all = warnings;
    if (!damage.empty()) all.push_back(damage);
    return all;
  }
};

using ReadingVisitor = std::function<void(Reading&)>;

// Calls `visit` for each xiangqi game in turn, good or bad. Throws Error if the file as a whole is no record.
void read_records(std::string_view bytes, const ReadingVisitor& visit, std::string_view encoding = {});

// The same for either game, and each record gets its rules. `house_rules` hold for a checkers game that names none.
void read_games(std::string_view bytes, const ReadingVisitor& visit, std::string_view encoding = {},
                const RuleSettings& house_rules = {});

// One xiangqi game, counted from 1. Throws Error naming the game, the ply and the cause.
Record read_record(std::string_view bytes, int number = 1, std::string_view encoding = {});
// The same from a file, whose name the error then has too.
Record load_record(const std::filesystem::path& path, int number = 1, std::string_view encoding = {});

}  // namespace yueqi::vault

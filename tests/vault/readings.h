#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/base/text.h"
#include "tests/support/errors.h"
#include "vault/records/read.h"
#include "vault/records/write.h"

namespace yueqi::testing {

inline std::string main_line_of(const vault::Record& record) {
  const std::vector<std::string> moves = write_line(record.start().position, record.main_line(), vault::Notation::iccs);
  return join(moves);
}

// Each game's main line or error, with its warnings, parted by " | ".
inline std::string readings_of(std::string_view bytes) {
  std::vector<std::string> games;
  const std::string error = error_of([&] {
    vault::read_records(bytes, [&](const vault::Reading& reading) {
      games.push_back(reading.record ? main_line_of(*reading.record) : "error: " + reading.error);
      for (const std::string& warning : reading.warnings) games.back() += " warning: " + warning;
    });
  });
  return error == "no error" ? join(games, " | ") : "file error: " + error;
}

// The moves, comments and variations of the first game as PGN, on one line.
inline std::string tree_of(std::string_view bytes) {
  const std::string pgn = write_pgn(vault::read_record(bytes));
  return join(split_words(std::string_view(pgn).substr(pgn.find("\n\n"))));
}

}  // namespace yueqi::testing

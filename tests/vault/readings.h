#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/base/random.h"
#include "engine/base/text.h"
#include "engine/xiangqi/board/move_generation.h"
#include "tests/support/errors.h"
#include "vault/records/read.h"
#include "vault/records/write.h"

namespace yueqi::testing {

inline std::string main_line_of(const vault::Record& record) {
  const std::vector<std::string> moves = write_line(record.start().position, record.main_line(), vault::Notation::iccs);
  return join(moves);
}

// Each game's main line or error, with its warnings, parted by " | ".
inline std::string readings_of(std::string_view bytes, std::string_view encoding = {}) {
  std::vector<std::string> games;
  const std::string error = error_of([&] {
    vault::read_records(
        bytes,
        [&](const vault::Reading& reading) {
          games.push_back(reading.record ? main_line_of(*reading.record) : "error: " + reading.error.english());
          for (const Sentence& warning : reading.all_warnings()) games.back() += " warning: " + warning.english();
        },
        encoding);
  });
  return error == "no error" ? join(games, " | ") : "file error: " + error;
}

// The moves, comments and variations of the first game as PGN, on one line.
inline std::string tree_of(std::string_view bytes) {
  const std::string pgn = write_pgn(vault::read_record(bytes));
  return join(split_words(std::string_view(pgn).substr(pgn.find("\n\n"))));
}

// A tree of random moves, with notes on some of them.
inline vault::Record random_tree(Random& random, const xiangqi::Fen& start = vault::standard_start()) {
  using vault::Record;
  Record record(start);
  std::vector<xiangqi::Position> positions{record.start().position};
  if (legal_moves(start.position).empty()) return record;
  for (Record::NodeId parent = Record::root; record.size() < 80;) {
    const xiangqi::MoveList moves = legal_moves(positions[parent]);
    if (!moves.empty()) {
      positions.push_back(positions[parent]);
      parent = record.add(parent, moves[random.below(moves.size())]);
      positions.back().make(record.node(parent).move);
      if (random.below(5) == 0) record.add_comment(parent, "1-0 (炮二平五\n[Event \"x\"]; %");
      if (random.below(5) == 0) record.notes(parent).nags = {4, 14};
    }
    if (moves.empty() || random.below(5) == 0) parent = static_cast<int>(random.below(record.size()));
  }
  return record;
}

}  // namespace yueqi::testing

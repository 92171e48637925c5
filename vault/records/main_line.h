// A game of either kind as text, with its notes on the side.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/repetition_rule.h"
#include "engine/base/sentence.h"
#include "vault/notation/position_line.h"
#include "vault/records/record.h"

namespace yueqi::vault {

struct MainLine {
  std::string variant = "xiangqi";    // or "checkers" and its armies
  PositionLine game;                  // moves in coordinates
  Record header = Record();           // the tags and result; in xiangqi, the whole record
  std::vector<std::string> notes;     // checkers: by the number of moves before them, comments and variations as PGN
  std::vector<std::string> warnings;  // what is damaged or left out
  std::string advice;                 // no fault, such as to name the encoding
  // The same two, in any language.
  std::vector<Sentence> warning_sentences{};
  Sentence advice_sentence{};
};

// A xiangqi record's.
MainLine main_line_of(Record record);

// What became of one game of a file.
struct LineReading {
  int number = 0;                // from 1
  std::optional<MainLine> line;  // absent if the game is refused
  Sentence error;
  std::vector<Sentence> warnings;
  Sentence note;  // advice that is no fault
};
// read_records() for either game.
void read_main_lines(std::string_view bytes, const std::function<void(LineReading&)>& visit,
                     std::string_view encoding = {});

// The first game of any xiangqi record or of a checkers PGN. Throws Error. Whether a checkers move is legal depends on
// options that a record does not hold, so those moves come as they were written.
MainLine read_main_line(std::string_view bytes, std::string_view encoding = {});
bool is_checkers_record(std::string_view bytes);

// As PGN. The game must be legal, and have its FEN. In xiangqi it keeps the notes of `header` as far as it follows one
// of its lines, and if there are any, the line that it leaves becomes a variation.
std::string write_main_line(const MainLine& line);

// By the name that is stored. Throws Error for one that this release lacks.
RepetitionRule parse_repetition_rule(std::string_view name);
// The same for the one that a record's tags name, if any.
std::optional<RepetitionRule> tagged_repetition_rule(const Record& record);

}  // namespace yueqi::vault

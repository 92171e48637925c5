// A list of positions, one a line, answered on all cores and in order.
#pragma once

#include <functional>
#include <iosfwd>
#include <string>
#include <string_view>

#include "tools/console/line_reader.h"

namespace yueqi::terminal {

struct ListedPosition {
  int number = 0;  // of the line, from 1
  std::string id;  // may be empty
  std::string position;
};

// Parts a line's position from its id: EPD's `id "NAME";`, a label before the FEN, or a remark after #.
ListedPosition parse_listed_position(std::string_view line);

struct ListTask {
  int workers = 1;
  // Runs on the worker's thread before each answer. An Error from it ends the whole list.
  std::function<void(int worker)> prepare;
  // What to print. Throws Error for a bad line.
  std::function<std::string(const ListedPosition&, int worker)> answer;
  // What to print in place of that. May be empty.
  std::function<std::string(const ListedPosition&, const std::string& cause)> refusal;
  std::string_view gap;  // between answers
};

struct Tally {
  int positions = 0;
  int faults = 0;
};

// Bad lines are reported to `errors`, by number; empty ones and # comments are skipped.
Tally answer_lines(LineReader& lines, const ListTask& task, std::ostream& out, std::ostream& errors);

// Reads `file`, or standard input if that is "-" or empty. Returns false if it is empty and no position came. Throws
// Error, at the end if a line was bad.
bool answer_list(const std::string& file, const std::string& encoding, const ListTask& task, std::ostream& out);

}  // namespace yueqi::terminal

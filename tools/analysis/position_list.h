// A list of positions, one a line, answered on all cores and in order.
#pragma once

#include <functional>
#include <iosfwd>
#include <string>
#include <string_view>

#include "engine/base/game_setup.h"
#include "tools/console/line_reader.h"
#include "vault/records/table.h"

namespace yueqi::terminal {

struct ListedPosition {
  int number = 0;  // of the line, from 1
  std::string id;  // may be empty
  PositionText position;
};

// An empty line, a # comment, or the bare separators that a spreadsheet writes for an empty row.
bool is_skipped_line(std::string_view line);
// `columns` are those of the list's heading, if it has one. Throws Error, with the id filled in if there is one.
void read_listed_position(std::string_view line, ListedPosition& listed, const vault::Columns* columns = nullptr);

struct ListTask {
  int workers = 1;
  // Runs on the worker's thread before each answer. An Error from it ends the whole list.
  std::function<void(int worker)> prepare;
  // What to print. Throws Error for a bad line.
  std::function<std::string(const ListedPosition&, int worker)> answer;
  // What to print in place of that. May be empty.
  std::function<std::string(const ListedPosition&, const std::string& cause)> refusal;
  std::string_view gap;  // between answers
  // If set, takes over at the first line that starts with {, and is given that line and its number.
  std::function<void(LineReader&, const std::string& line, int number)> serve;
};

struct Tally {
  int positions = 0;
  int faults = 0;
  bool has_served = false;  // requests, whose faults are in their own rows
};

// Bad lines are reported to `errors`, by number; a table's heading names the columns of those after it.
Tally answer_lines(LineReader& lines, const ListTask& task, std::ostream& out, std::ostream& errors);

// Whether standard input is a pipe or a file, even an empty one, and not a terminal or the null device.
bool has_piped_input();

// Reads `file`, or standard input if that is "-" or empty. Throws Error, at the end if a line was bad or none had a
// position.
void answer_list(const std::string& file, const std::string& encoding, const ListTask& task, std::ostream& out);

}  // namespace yueqi::terminal

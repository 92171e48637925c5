// `yueqi analyse`.
#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "tools/console/line_reader.h"
#include "tools/console/progress.h"
#include "tools/console/search_options.h"
#include "tools/console/style.h"
#include "tools/console/wording.h"

namespace yueqi::terminal {

struct AnalyseOptions {
  std::vector<std::string> fen;  // its words
  std::vector<std::string> moves;
  std::string file;  // "-" is standard input
  std::string variant = "xiangqi";
  std::string notation = "iccs";
  SearchOptions search;
  int multi_pv = 1;
  bool explain = false;
  bool ascii = false;
  bool json = false;
  bool brief = false;  // in plain text, leave out the best line of each depth
  RuleSettings rules;
  std::string encoding;  // of the positions; empty: detected
};

// What is known about one position.
struct Analysis {
  Variant variant;
  Notation notation = Notation::iccs;
  std::string fen;
  Standing standing;
  std::vector<BookMove> vault;
  std::vector<std::string> explanation;
  Report report;
};

class Analyser {
 public:
  // Throws Error for a bad option.
  Analyser(const AnalyseOptions& options, Style style, std::ostream& out);

  // Takes what read_position() takes. With `live`, the lines are also shown as they deepen. Throws Error.
  void analyse(std::string_view text, bool live = true);

  struct Tally {
    int positions = 0;
    int faults = 0;
  };
  // One position a line. Bad lines are reported to `errors`, by number; empty ones and # comments are skipped.
  Tally analyse_all(LineReader& lines, std::ostream& errors);

 private:
  void print_position(const Analysis& analysis, const PositionText& position);
  void print_progress(const Analysis& analysis, const Report& report);
  std::size_t score_columns() const { return options_.search.tablebases.empty() ? 7 : 11; }
  void print_heading(const Report& report);
  void erase_live_rows();
  void print_findings(const Analysis& analysis);
  std::string row(const Analysis& analysis, const Line& line, bool whole) const;

  AnalyseOptions options_;
  Style style_;
  std::ostream& out_;
  Variant variant_;
  Notation notation_;
  std::unique_ptr<Referee> referee_;
  std::unique_ptr<Player> player_;
  ProgressLine progress_;
  TableWarnings table_warnings_;
  int live_rows_ = 0;  // on the screen, and to be drawn over
  int shown_depth_ = 0;
  bool is_first_ = true;
};

// On the standard streams. Throws Error, at the end if a line was bad.
void run_analyse(AnalyseOptions options);

}  // namespace yueqi::terminal

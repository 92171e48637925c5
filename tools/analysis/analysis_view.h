// An analysis as text for a person or a log.
#pragma once

#include <string>

#include "tools/analysis/analyse.h"

namespace yueqi::terminal {

// Each member returns whole lines, to be printed in this order.
class AnalysisView {
 public:
  AnalysisView(const Analysis& analysis, const AnalyseOptions& options, Style style)
      : analysis_(analysis), options_(options), style_(style) {}

  std::string position() const;
  // A terminal shows the latest lines in place; a log gets the best line of each depth, unless it is to be brief.
  std::string progress(const Report& report);
  std::string findings();

 private:
  int score_columns() const { return options_.search.tablebases.empty() ? 7 : 11; }
  std::string odds_columns(const Line& line, bool is_heading) const;
  std::string heading(const Report& report) const;
  std::string row(const Line& line, bool whole) const;
  std::string erase_live_rows();

  const Analysis& analysis_;
  const AnalyseOptions& options_;
  Style style_;
  int live_rows_ = 0;  // on the screen, and to be drawn over
  int shown_depth_ = 0;
};

// A line with the position's id, if it has one.
std::string id_heading(const ListedPosition& listed, Style style);

}  // namespace yueqi::terminal

// `yueqi analyse`.
#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "tools/analysis/players.h"
#include "tools/analysis/position_list.h"
#include "tools/display/chances.h"
#include "tools/display/style.h"
#include "tools/display/wording.h"
#include "vault/book/openings.h"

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
  std::string encoding;                   // of the positions; empty: detected
  std::vector<std::string> search_moves;  // in any notation; if not empty, the only first moves
  std::string vault;                      // a file; empty: the embedded one
};

// What is known about one position.
struct Analysis {
  Variant variant;
  Notation notation = Notation::iccs;
  PositionText position;
  std::string fen;  // after its moves
  RuleSettings rules;
  Sentence mover;
  std::vector<std::string> seats;  // as a person types them
  std::vector<Party> parties;
  Standing standing;
  const vault::Opening* opening = nullptr;
  std::vector<BookMove> vault;
  std::optional<Evaluation> evaluation;
  std::shared_ptr<const Referee> referee;  // at the position
  Report report;
};

class Analyser {
 public:
  // Throws Error for a bad option.
  Analyser(const AnalyseOptions& options, Style style, std::ostream& out);

  // Takes what read_position() takes, and shows the lines as they deepen. Throws Error.
  void analyse(std::string_view text);
  // For a list of positions. It must not outlive this object.
  ListTask list_task();

 private:
  // All but the search, whose limits it fills in.
  Analysis prepare(std::string_view text, const Player& player, Limits& limits) const;
  std::string answer(const ListedPosition& listed, Player& player);

  AnalyseOptions options_;
  Style style_;
  std::ostream& out_;
  Variant variant_;
  Notation notation_;
  Players players_;
};

// On the standard streams. Throws Error, at the end if a line was bad.
void run_analyse(AnalyseOptions options);

}  // namespace yueqi::terminal

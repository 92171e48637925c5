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

// What is asked of one position. The command line gives all but the position, unless a request does.
struct Question {
  Variant variant;
  PositionText position;
  Limits limits;  // its first moves are in any notation
  bool explain = false;
  std::optional<int> elo{};
};

class Analyser {
 public:
  // Throws Error for a bad option.
  Analyser(const AnalyseOptions& options, Style style, std::ostream& out);

  // Shows the lines as they deepen. Throws Error.
  void analyse(const PositionText& position);
  // For a list of positions. It must not outlive this object.
  ListTask list_task();

  // Runs the search, under a control of the caller's own.
  using Search = std::function<Report(Player&, const Referee&, const Limits&)>;
  Question usual_question(const PositionText& position = {}) const;
  // Each worker may ask on its own thread. Throws Error.
  Analysis answer(const Question& question, int worker, const Search& search);
  int workers() const { return players_.count(); }

 private:
  // All but the search, whose limits it fills in.
  Analysis prepare(const Question& question, const Player& player, Limits& limits) const;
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

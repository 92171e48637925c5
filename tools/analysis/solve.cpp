#include "tools/analysis/solve.h"

#include <ostream>

#include "engine/base/text.h"
#include "engine/xiangqi/search/score.h"
#include "protocol/games/table_mate.h"
#include "protocol/games/xiangqi_referee.h"
#include "tools/analysis/analysis_view.h"
#include "tools/analysis/json_output.h"
#include "tools/console/language.h"
#include "tools/console/progress.h"
#include "tools/display/board_view.h"
#include "vault/notation/position_line.h"
#include "vault/records/encoding.h"

namespace yueqi::terminal {
namespace {

using xiangqi::Game;
using xiangqi::MateProblem;
using xiangqi::MateSolution;
using xiangqi::Move;
using xiangqi::Position;

constexpr Milliseconds usual_solving_time{10'000};

Sentence mate_found(const MateSolution& solution, bool by_checks, const Sentence& side) {
  const int moves = solution.moves();
  if (solution.shortest) {
    return by_checks ? sentence("{} mates in {} by checks alone; proven shortest.", side, moves)
                     : sentence("{} mates in {}; proven shortest.", side, moves);
  }
  return by_checks ? sentence("{} mates in {} by checks alone; not proven shortest.", side, moves)
                   : sentence("{} mates in {}; not proven shortest.", side, moves);
}

Sentence conclusion(const MateSolution& solution, const MateProblem& problem, xiangqi::Side attacker) {
  const Sentence side = looked_up(name_of(attacker));
  const bool by_checks = problem.checks_only;
  if (solution.status == MateSolution::Status::mate) return mate_found(solution, by_checks, side);
  const Sentence bound = plural(problem.max_moves.value_or(0), "{} move", "{} moves");
  if (solution.status == MateSolution::Status::no_mate) {
    if (!problem.max_moves) {
      return by_checks ? sentence("No mate: {} cannot force one by checks alone.", side)
                       : sentence("No mate: {} cannot force one.", side);
    }
    return by_checks ? sentence("No mate: {} cannot force one by checks alone within {}.", side, bound)
                     : sentence("No mate: {} cannot force one within {}.", side, bound);
  }
  const Sentence sought = !problem.max_moves ? (by_checks ? sentence("a mate by checks alone") : sentence("a mate"))
                          : by_checks        ? sentence("a mate by checks alone within {}", bound)
                                             : sentence("a mate within {}", bound);
  return sentence("Unknown: {} was neither found nor ruled out. Try a longer --movetime.", sought);
}

// One round a row.
std::string line_rows(const Position& position, std::span<const Move> line, Notation notation) {
  const std::vector<std::string> moves = vault::write_line(position, line, notation);
  std::string text;
  for (std::size_t at = 0; at < moves.size(); at += 2) {
    text += formatted("{:>3}. {}{}\n", at / 2 + 1, moves[at], at + 1 < moves.size() ? "  " + moves[at + 1] : "");
  }
  return text;
}

// Several threads may pose and answer at once.
class Solver {
 public:
  struct Posed {
    Game game;
    bool is_over;
    std::string board;  // to print before the answer
  };

  Solver(const SolveOptions& options, Style style)
      : options_(options), style_(style), notation_(vault::parse_notation(options.notation)) {
    const Limits limits = options.search.limits(usual_solving_time);
    problem_ = {.rules = xiangqi::xiangqi_rules(options.rules),
                .max_moves = options.max_moves,
                .checks_only = options.checks_only,
                .megabytes = options.search.megabytes,
                .max_nodes = limits.nodes,
                .max_time = limits.move_time};
    if (!options.search.tablebases.empty()) tables_.emplace(options.search.tablebases);
  }

  Posed pose(const PositionText& written) const {
    const auto referee = make_referee({}, options_.rules);
    const PositionText position = play_position(*referee, written, {}, notation_);
    Posed posed{Game(position.fen, position.moves), referee->verdict().over};
    if (!options_.json)
      posed.board = draw_xiangqi(posed.game.fen(), {style_}) + standing_text(standing_of(*referee)) + "\n\n";
    return posed;
  }

  std::string answer(const Posed& posed, const ListedPosition* listed) {
    // A list has a progress line of its own.
    const Solved solved = solve(posed, listed == nullptr);
    if (options_.json) return to_json(solved, listed) + '\n';
    const Position& position = posed.game.position();
    const Sentence effort = solved.from_table ? sentence("From the endgame tables in {} ms", solved.elapsed.count())
                                              : plural(solved.solution.nodes, "{} node in {} ms", "{} nodes in {} ms",
                                                       solved.elapsed.count());
    return style_.paint(for_output(conclusion(solved.solution, problem_, position.side_to_move())), ink::bold) + '\n' +
           line_rows(position, solved.solution.line, notation_) + style_.paint(for_output(effort), ink::faint) + '\n';
  }

 private:
  Solved solve(const Posed& posed, bool shows_progress) {
    SearchControl control;
    Solved solved{posed.game.fen(), {MateSolution::Status::no_mate}};
    if (const auto known = posed.is_over ? std::nullopt : by_table(posed.game)) {
      solved.solution = *known;
      solved.from_table = true;
    } else if (!posed.is_over) {
      const InterruptWatch watch(control);
      ProgressLine progress;
      solved.solution = solve_mate(posed.game, problem_, control, [&](const MateSolution& found) {
        progress.clear();
        if (shows_progress)
          progress.show(tr_error("mate in {}; looking for a shorter one (Ctrl-C stops)", found.moves()));
      });
    }
    solved.elapsed = control.elapsed();
    return solved;
  }

  // Nothing if the tables leave the question to the solver.
  std::optional<MateSolution> by_table(const Game& game) {
    if (!tables_) return std::nullopt;
    const int most_plies = 2 * problem_.max_moves.value_or(xiangqi::longest_table_mate) - 1;
    const auto line = table_mate(*tables_, game, xiangqi::legal_moves(game.position()), problem_.rules, most_plies);
    const std::lock_guard lock(mutex_);
    warnings_.report(TablebaseStatus{tables_->size(), tables_->left_out()});
    if (!line) return std::nullopt;
    if (line->empty()) return MateSolution{MateSolution::Status::no_mate};
    // Even a line of checks does not show that checks alone mate against the other defences.
    if (problem_.checks_only) return std::nullopt;
    return MateSolution{MateSolution::Status::mate, *line, true};
  }

  const SolveOptions& options_;
  Style style_;
  Notation notation_;
  MateProblem problem_;
  std::optional<xiangqi::Tablebases> tables_;
  std::mutex mutex_;
  TableWarnings warnings_;
};

}  // namespace

void run_solve(const SolveOptions& options, Style style, std::ostream& out) {
  vault::check_encoding(options.encoding);
  Solver solver(options, style);
  const std::string text = join(options.fen);
  if (!options.fen.empty() && text != "-") {
    if (!options.file.empty()) fail("give either a position or a file of positions");
    if (trim(text).empty()) fail("the FEN is empty");
    const Solver::Posed posed = solver.pose(vault::parse_position_line(text));
    out << posed.board << std::flush;
    out << solver.answer(posed, nullptr);
    return;
  }
  ListTask task{.workers = options.search.workers(), .gap = options.json ? "" : "\n"};
  task.answer = [&](const ListedPosition& listed, int /*worker*/) {
    const Solver::Posed posed = solver.pose(listed.position);
    return (options.json ? "" : id_heading(listed, style)) + posed.board + solver.answer(posed, &listed);
  };
  if (options.json) task.refusal = unsolved_row;
  const std::string& file = options.file.empty() ? text : options.file;
  if (file.empty() && !has_piped_input()) fail("give a FEN, or --file with one a line");
  answer_list(file, options.encoding, task, out);
}

}  // namespace yueqi::terminal

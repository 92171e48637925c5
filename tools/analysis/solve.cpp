#include "tools/analysis/solve.h"

#include <ostream>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/xiangqi/search/score.h"
#include "protocol/games/table_mate.h"
#include "protocol/games/xiangqi_referee.h"
#include "tools/analysis/json_output.h"
#include "tools/console/board_view.h"
#include "tools/console/progress.h"

namespace yueqi::terminal {
namespace {

using xiangqi::Game;
using xiangqi::MateProblem;
using xiangqi::MateSolution;
using xiangqi::Move;
using xiangqi::Position;
using xiangqi::Side;

constexpr Milliseconds usual_solving_time{10'000};

std::string conclusion(const MateSolution& solution, const MateProblem& problem, Side attacker) {
  const std::string_view manner = problem.checks_only ? " by checks alone" : "";
  if (solution.status == MateSolution::Status::mate) {
    return formatted("{} mates in {}{}; {}.", name_of(attacker), solution.moves(), manner,
                     solution.shortest ? "proven shortest" : "not proven shortest");
  }
  const std::string bound = problem.max_moves ? " within " + counted(*problem.max_moves, "move") : "";
  if (solution.status == MateSolution::Status::no_mate) {
    return formatted("No mate: {} cannot force one{}{}.", name_of(attacker), manner, bound);
  }
  return formatted("Unknown: a mate{}{} was neither found nor ruled out. Try a longer --movetime.", manner, bound);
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

MateSolution solve_with_progress(const Game& game, const MateProblem& problem, SearchControl& control) {
  const InterruptWatch watch(control);
  ProgressLine progress;
  return solve_mate(game, problem, control, [&](const MateSolution& found) {
    progress.clear();
    progress.show(formatted("mate in {}; looking for a shorter one (Ctrl-C stops)", found.moves()));
  });
}

// Nothing if the tables leave the question to the solver.
std::optional<MateSolution> solve_by_table(const Game& game, const MateProblem& problem, const std::string& folder) {
  if (folder.empty()) return std::nullopt;
  const xiangqi::Tablebases tables(folder);
  const int most_plies = 2 * problem.max_moves.value_or(xiangqi::longest_table_mate) - 1;
  const auto line = table_mate(tables, game, xiangqi::legal_moves(game.position()), problem.rules, most_plies);
  TableWarnings().report(TablebaseStatus{tables.size(), tables.left_out()});
  if (!line) return std::nullopt;
  if (line->empty()) return MateSolution{MateSolution::Status::no_mate};
  // Even a line of checks does not show that checks alone mate against the other defences.
  if (problem.checks_only) return std::nullopt;
  return MateSolution{MateSolution::Status::mate, *line, true};
}

}  // namespace

void run_solve(const SolveOptions& options, Style style, std::ostream& out) {
  const Notation notation = vault::parse_notation(options.notation);
  const std::string text = join(options.fen);
  if (trim(text).empty()) fail("the FEN is empty");
  const auto referee = make_referee({}, options.rules);
  const PositionText position = read_position(*referee, text, {}, notation);
  const Game game(position.fen, position.moves);
  if (!options.json)
    out << draw_xiangqi(game.fen(), {style}) << standing_text(standing_of(*referee)) << "\n\n" << std::flush;

  const Limits limits = options.search.limits(usual_solving_time);
  const MateProblem problem{.rules = xiangqi::xiangqi_rules(options.rules),
                            .max_moves = options.max_moves,
                            .checks_only = options.checks_only,
                            .megabytes = options.search.megabytes,
                            .max_nodes = limits.nodes,
                            .max_time = limits.move_time};
  SearchControl control;
  const bool is_over = referee->verdict().over;
  const auto known = is_over ? std::nullopt : solve_by_table(game, problem, options.search.tablebases);
  const MateSolution solution = is_over ? MateSolution{MateSolution::Status::no_mate}
                                : known ? *known
                                        : solve_with_progress(game, problem, control);
  if (options.json) {
    out << to_json(solution, game.fen(), control.elapsed(), known.has_value()) << '\n';
    return;
  }
  out << style.paint(conclusion(solution, problem, game.position().side_to_move()), ink::bold) << '\n'
      << line_rows(game.position(), solution.line, notation)
      << style.paint(formatted("{} in {} ms", known ? "From the endgame tables" : counted(solution.nodes, "node"),
                               control.elapsed().count()),
                     ink::faint)
      << '\n';
}

}  // namespace yueqi::terminal

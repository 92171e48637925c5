// Commands that only print something.
#include "engine/base/format.h"
#include "engine/base/text.h"
#include "engine/base/version.h"
#include "engine/simd/instructions.h"
#include "protocol/games/wording.h"
#include "protocol/session/dialects/dialect.h"
#include "protocol/session/dialects/rank_shift.h"
#include "protocol/session/session.h"

namespace yueqi {
namespace {

constexpr std::string_view help_text = R"(Yueqi speaks UCI and UCCI. Moves look like h2e2; rank 0 is Red's back rank.
  uci | ucci | ccp                       choose the dialect and list its options
  isready                                answered by readyok
  setoption name NAME value VALUE        or: setoption NAME VALUE
  ucinewgame                             forget earlier searches
  position startpos|fen FEN [moves ...]  set the position
  banmoves MOVE...                       forbid moves until the next position
  go [depth N] [nodes N] [movetime MS] [mate N] [infinite] [ponder] [searchmoves MOVE...]
     [wtime MS btime MS winc MS binc MS movestogo N] [time MS increment MS] [byoyomi MS]
  go perft N                             count the lines N plies long
  bench [DEPTH]                          search fixed positions; the node signature and the speed
  bench HASH THREADS [LIMIT] [default|current|FILE] [depth|nodes|movetime]
  stop | ponderhit                       end the search; start its clock
  variant [xiangqi|checkers [ARMIES]]    show or switch the game
  d                                      the board and its FEN
  flip                                   turn the board over and exchange the sides
  judge                                  the result by the rules, and why
  eval                                   the evaluation, term by term
  vault                                  the opening vault's moves
  probe fen FEN [moves ...]              what the hash table holds
  compiler | license                     how this program was built; its terms
  quit
For analysis, matches, play and records from a shell, run: yueqi --help)";

#ifdef __clang__
constexpr std::string_view compiler_name = "clang++";
#else
constexpr std::string_view compiler_name = "g++";
#endif

std::vector<std::string> lines_of(std::string_view text) {
  const auto lines = split(text.substr(0, text.find_last_not_of('\n') + 1), '\n');
  return {lines.begin(), lines.end()};
}

}  // namespace

bool Session::answer_query(std::string_view command, Words arguments) {
  if (command == "d") {
    const auto referee = engine_.referee();
    output_.write(lines_of(referee->diagram() + "Fen: " + referee->fen() + "\n" + referee->details()));
  } else if (command == "judge") {
    const Verdict verdict = engine_.referee()->verdict();
    output_.write_line(formatted("result {} {}", verdict.result, ruling_of(verdict).english()));
  } else if (command == "eval") {
    auto lines = traits_of(engine_.variant()).evaluation_lines(engine_.explain());
    lines.push_back(formatted("Final evaluation {}", engine_.evaluate()));
    output_.write(lines);
  } else if (command == "vault") {
    show_vault();
  } else if (command == "probe") {
    probe(arguments);
  } else if (command == "variant") {
    output_.write_line("variant " + engine_.variant().game);
  } else if (command == "compiler") {
    output_.write({formatted("Compiled by: {} {}", compiler_name, __VERSION__),
                   formatted("Instructions in use: {}", name_of(best_instructions()))});
  } else if (command == "license") {
    output_.write({formatted("Yueqi {} is free software under the MIT licence, without any warranty.", version()),
                   "The file LICENSE has the terms, and the folder licences those of its libraries and data."});
  } else if (command == "help") {
    output_.write(lines_of(help_text));
  } else {
    return false;
  }
  return true;
}

void Session::show_vault() {
  std::vector<std::string> lines;
  for (BookMove& known : engine_.book_moves()) {
    if (shifts_ranks()) known.move = shift_ranks_out(known.move);
    lines.push_back(vault_line(known));
  }
  output_.write(lines);
}

void Session::probe(Words words) {
  std::string text = "pophash";
  if (const auto found = engine_.probe(read_position(words))) {
    if (!found->move.empty()) text += " bestmove " + (shifts_ranks() ? shift_ranks_out(found->move) : found->move);
    for (const auto& [name, bound] : {std::pair("lowerbound", Bound::lower), {"upperbound", Bound::upper}}) {
      if (found->bound != bound && found->bound != Bound::exact) continue;
      text += formatted(" {} {} depth {}", name, ucci_score(found->score), found->depth);
    }
  }
  output_.write_line(text);
}

}  // namespace yueqi

#include "protocol/games/wording.h"

#include "engine/base/format.h"
#include "protocol/games/checkers_referee.h"
#include "protocol/games/xiangqi_referee.h"
#include "vault/book/contents.h"

namespace yueqi {

Sentence ruling_of(const Verdict& verdict) {
  if (const auto* grounds = std::any_cast<xiangqi::Grounds>(&verdict.grounds)) {
    return describe(grounds->outcome, grounds->game);
  }
  const auto& grounds = std::any_cast<const checkers::Grounds&>(verdict.grounds);
  return describe(grounds.outcome, grounds.game);
}

Sentence seat_title(std::string_view seat_name) {
  constexpr std::string_view army = "Army ";
  return seat_name.starts_with(army) ? sentence("Army {}", seat_name.substr(army.size())) : looked_up(seat_name);
}

Standing standing_of(const Referee& referee) {
  const Verdict verdict = referee.verdict();
  return {verdict.over, verdict.winner, verdict.result, ruling_of(verdict)};
}

std::string counts_text(const BookMove& known) {
  return vault::counts_text({known.games, known.wins, known.draws, known.losses, known.weight}) +
         (known.eval ? vault::eval_text(vault::Finding::of_search(known.eval->value, known.nodes)) : "");
}

std::string vault_line(const BookMove& known) { return formatted("vault {} {}", known.move, counts_text(known)); }

}  // namespace yueqi

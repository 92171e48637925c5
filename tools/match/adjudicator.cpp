#include "tools/match/adjudicator.h"

#include <cstdlib>
#include <limits>

#include "protocol/games/wording.h"

namespace yueqi::match {
namespace {

std::optional<int> score_of(const Reply& reply) {
  constexpr int decisive = std::numeric_limits<int>::max();
  if (reply.mate) return *reply.mate > 0 ? decisive : -decisive;
  return reply.score;
}

// Whether each of the last `count` moves of `seat` has a score, and one that passes the test.
template <typename Test>
bool last_scores(const GameRecord& game, int seat, int count, const Test& test) {
  for (auto move = game.moves.rbegin(); move != game.moves.rend() && count > 0; ++move) {
    if (move->seat != seat) continue;
    const auto score = score_of(move->reply);
    if (!score || !test(*score)) return false;
    --count;
  }
  return count == 0;
}

bool is_lost(const Adjudication::Resign& rule, const GameRecord& game, int seat) {
  return last_scores(game, seat, rule.moves, [&](int score) { return score <= -rule.score; }) &&
         (!rule.two_sided || last_scores(game, 1 - seat, rule.moves, [&](int score) { return score >= rule.score; }));
}

bool is_level(const Adjudication::Draw& rule, const GameRecord& game) {
  const auto small = [&](int score) { return std::abs(score) <= rule.score; };
  return std::ssize(game.moves) >= 2 * rule.from_move && last_scores(game, 0, rule.moves, small) &&
         last_scores(game, 1, rule.moves, small);
}

GameResult drawn(const Sentence& why) {
  return {Ending::adjudication, {}, {}, sentence("drawn by adjudication: {}", why)};
}

}  // namespace

std::optional<GameResult> adjudicate(const Adjudication& rules, const GameRecord& game) {
  for (const int seat : {0, 1}) {
    if (!rules.resign || !is_lost(*rules.resign, game, seat)) continue;
    return GameResult{Ending::adjudication, 1 - seat, seat,
                      sentence("{} loses by adjudication: its score stayed at or below {}",
                               seat_title(game.seat_names[seat]), -rules.resign->score)};
  }
  if (rules.draw && is_level(*rules.draw, game)) {
    return drawn(sentence("both scores stayed within {} of 0", rules.draw->score));
  }
  if (rules.max_moves > 0 && game.moves.size() >= game.seat_names.size() * rules.max_moves) {
    return drawn(sentence("the limit of {} moves", rules.max_moves));
  }
  return std::nullopt;
}

}  // namespace yueqi::match

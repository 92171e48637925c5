#pragma once

#include <string>
#include <string_view>

#include "engine/base/format.h"
#include "engine/base/text.h"
#include "engine/xiangqi/board/move_text.h"
#include "engine/xiangqi/rules/outcome.h"

namespace yueqi::testing {

inline xiangqi::Game played(std::string_view fen, std::string_view moves, int times = 1) {
  xiangqi::Game game(xiangqi::parse_fen(fen));
  for (int time = 0; time < times; ++time) {
    for (const auto move : split_words(moves)) game.make(parse_legal_move(game.position(), move));
  }
  return game;
}

inline std::string verdict(const xiangqi::Game& game, const xiangqi::Rules& rules = {}) {
  const xiangqi::Outcome outcome = judge(game, rules);
  return formatted("{} {}", outcome.result(), describe(outcome, game).english());
}

// "red-wins", "black-wins", "draw" or "goes on". The game is judged mirrored if `form` has bit 0, and with the colours
// swapped if it has bit 1; the answer is for the colours as given.
inline std::string result_in_form(xiangqi::Game game, int form, RepetitionRule rule) {
  const bool mirror = (form & 1) != 0;
  const bool flip = (form & 2) != 0;
  const xiangqi::Game whole = game;
  while (game.length() > 0) game.unmake();
  const xiangqi::Position start = mirror ? mirrored(game.position()) : game.position();
  game = xiangqi::Game(xiangqi::Fen{flip ? flipped(start) : start});
  for (int back = whole.length() - 1; back >= 0; --back) {
    const xiangqi::Move move = mirror ? mirrored(whole.ply(back).move) : whole.ply(back).move;
    game.make(flip ? flipped(move) : move);
  }
  const xiangqi::Outcome outcome = judge(game, {rule, 0});
  if (!outcome.is_over()) return "goes on";
  return !outcome.winner ? "draw" : (outcome.winner == xiangqi::Side::red) != flip ? "red-wins" : "black-wins";
}

}  // namespace yueqi::testing

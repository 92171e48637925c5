#include "engine/xiangqi/rules/repetition.h"

#include "engine/xiangqi/rules/rule_sets.h"

namespace yueqi::xiangqi {
namespace {

// The pieces on the leg of one of `side`'s knights that aims at the enemy king.
PieceSet pinned_by_knights(const Position& position, Side side) {
  PieceSet pinned = 0;
  for (PieceSet knights = position.pieces(side, Kind::knight); knights != 0;) {
    const Square knight = position.square_of(pop_piece(knights));
    if (const int leg = knight_leg(knight, position.king(~side))) pinned |= set_of(position.at(knight + leg));
  }
  return pinned;
}

}  // namespace

Repetition charge_perpetual_checks(const Game& game, int window) {
  Repetition repetition{.offences = {Offence::check, Offence::check}};
  Side mover = ~game.position().side_to_move();
  for (int back = 0; back < window; ++back, mover = ~mover) {
    if (!game.ply(back).in_check) repetition.offences[index(mover)] = Offence::none;
  }
  repetition.loser = worse_side(repetition.offences);
  return repetition;
}

PerpetualChases charge_perpetual_chases(const Game& game, int window, Novelty novelty) {
  std::array<PieceSet, 2> victims{set_of(Side::black), set_of(Side::red)};  // chased on every move so far
  std::array<PieceSet, 2> pinned_rooks{set_of(Kind::rook), set_of(Kind::rook)};
  for (Labeller move(game); move.back() < window && (victims[0] | victims[1]) != 0; move.step_back()) {
    const int side = index(move.mover());
    if (victims[side] != 0) victims[side] = move.chased(victims[side], novelty);
    if (victims[side] != 0) pinned_rooks[side] &= pinned_by_knights(move.position(), move.mover());
  }

  PerpetualChases chases;
  for (const int side : {0, 1}) {
    if (victims[side] == 0) continue;
    const PieceSet pinned = victims[side] & pinned_rooks[side];
    PieceSet named = pinned != 0 ? pinned : victims[side];
    chases.repetition.offences[side] = Offence::chase;
    chases.repetition.victims[side] = pop_piece(named);
    chases.of_pinned_rook[side] = pinned != 0;
  }
  chases.repetition.loser = worse_side(chases.repetition.offences);
  return chases;
}

Repetition judge_repetition(const Game& game, int window, RepetitionRule rule, Scrutiny scrutiny, int known_plies) {
  Repetition repetition;
  switch (rule) {
    case RepetitionRule::asian: repetition = judge_by_asian_rule(game, window); break;
    case RepetitionRule::computer: repetition = judge_by_computer_rule(game, window); break;
    case RepetitionRule::chinese: repetition = judge_by_chinese_rule(game, window, scrutiny); break;
    case RepetitionRule::sky: repetition = judge_by_sky_rule(game, window, known_plies); break;
    case RepetitionRule::allow_chase: repetition = charge_perpetual_checks(game, window); break;
  }
  repetition.rule = rule;
  return repetition;
}

}  // namespace yueqi::xiangqi

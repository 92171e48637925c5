#include "engine/xiangqi/rules/repetition.h"

#include "engine/xiangqi/rules/chase.h"

namespace yueqi::xiangqi {
namespace {

using Offence = Repetition::Offence;

struct Chases {
  std::array<PieceSet, 2> victims{set_of(Side::black), set_of(Side::red)};  // chased on every move so far
  std::array<PieceSet, 2> pinned_rooks{set_of(Kind::rook), set_of(Kind::rook)};
};

PieceSet all_victims(const Threats& threats) {
  PieceSet victims = 0;
  for (const PieceSet some : threats) victims |= some;
  return victims;
}

PieceSet newly_threatened(Threats after, const Threats& before, RepetitionRule rule) {
  if (rule == RepetitionRule::computer) return all_victims(after) & ~all_victims(before);
  for (std::size_t attacker = 0; attacker < after.size(); ++attacker) after[attacker] &= ~before[attacker];
  return all_victims(after);
}

// The pieces on the leg of one of `side`'s knights that aims at the enemy king.
PieceSet pinned_by_knights(const Position& position, Side side) {
  PieceSet pinned = 0;
  for (PieceSet knights = position.pieces(side, Kind::knight); knights != 0;) {
    const Square knight = position.square_of(pop_piece(knights));
    if (const int leg = knight_leg(knight, position.king(~side))) pinned |= set_of(position.at(knight + leg));
  }
  return pinned;
}

// Takes the window back move by move, until nobody can be chasing any more.
Chases find_chases(const Game& game, int window, RepetitionRule rule) {
  Chases chases;
  Position position = game.position();
  for (int back = 0; back < window && (chases.victims[0] | chases.victims[1]) != 0; ++back) {
    const Side mover = ~position.side_to_move();
    PieceSet& victims = chases.victims[index(mover)];
    const Threats after = victims != 0 ? threats_of(position, mover, victims) : Threats{};
    chases.pinned_rooks[index(mover)] &= pinned_by_knights(position, mover);
    position.unmake(game.ply(back).move, Piece::none);
    victims = all_victims(after);
    if (victims != 0) victims = newly_threatened(after, threats_of(position, mover, victims), rule);
  }
  return chases;
}

}  // namespace

Repetition judge_repetition(const Game& game, int window, RepetitionRule rule) {
  Repetition repetition{{Offence::check, Offence::check}, {}, {}};
  auto& offences = repetition.offences;
  bool any_check = false;
  Side mover = ~game.position().side_to_move();
  for (int back = 0; back < window; ++back, mover = ~mover) {
    any_check |= game.ply(back).in_check;
    if (!game.ply(back).in_check) offences[index(mover)] = Offence::none;
  }

  std::array<bool, 2> chases_pinned_rook{};
  const bool perpetual_check = offences[0] == Offence::check || offences[1] == Offence::check;
  if (!perpetual_check && !(any_check && rule == RepetitionRule::computer)) {
    const Chases chases = find_chases(game, window, rule);
    for (const int side : {0, 1}) {
      const PieceSet pinned = chases.victims[side] & chases.pinned_rooks[side];
      PieceSet victims = pinned != 0 ? pinned : chases.victims[side];
      if (victims == 0) continue;
      offences[side] = Offence::chase;
      repetition.victims[side] = pop_piece(victims);
      chases_pinned_rook[side] = pinned != 0 && rule == RepetitionRule::asian;
    }
  }

  if (offences[0] != offences[1]) {
    repetition.loser = offences[0] > offences[1] ? Side::red : Side::black;
  } else if (chases_pinned_rook[0] != chases_pinned_rook[1]) {
    repetition.loser = chases_pinned_rook[0] ? Side::red : Side::black;
  }
  return repetition;
}

}  // namespace yueqi::xiangqi

#include "engine/xiangqi/rules/labels.h"

#include "engine/xiangqi/rules/chase.h"
#include "engine/xiangqi/rules/gains.h"

namespace yueqi::xiangqi {
namespace {

PieceSet all_victims(const Threats& threats) {
  PieceSet victims = 0;
  for (const PieceSet some : threats) victims |= some;
  return victims;
}

// How many checks in a row may lead to a threatened mate, to a threatened gain, and to a mate that punishes a capture.
struct CheckDepths {
  int mate;
  int gain;
  int reply;
};

constexpr CheckDepths depths_for(Scrutiny scrutiny) {
  return scrutiny == Scrutiny::full ? CheckDepths{7, 3, 5} : CheckDepths{1, 0, 0};
}

// All that the side to move could win by any means.
PieceSet available_gains(const Position& position, Scrutiny scrutiny) {
  Gains gains(position, depths_for(scrutiny).reply);
  PieceSet victims = gains.by_capture(position.pieces(), Gains::FollowUp::retake);
  if (scrutiny == Scrutiny::full) {
    gains.disregard(victims | gains.offered_exchanges());
    victims |= gains.by_capture(position.pieces(), Gains::FollowUp::any_capture);
    victims |= gains.by_checks(depths_for(scrutiny).gain);
  }
  return gains.gave_up() ? position.pieces() : victims;
}

// A side with a single attacking piece against more is defending, and its attacks on guards are incidental.
bool defends_with_lone_piece(const Position& position, Side side) {
  return count_of(position.pieces(side) & attacking_pieces) == 1 &&
         count_of(position.pieces(~side) & attacking_pieces) > 1;
}

}  // namespace

Position Labeller::position_before() const {
  Position before = position_;
  before.unmake(ply().move, ply().captured);
  return before;
}

PieceSet Labeller::chased(PieceSet victims, Novelty novelty) const {
  Threats after = threats_of(position_, mover(), victims);
  victims = all_victims(after);
  if (victims == 0) return 0;
  const Threats before = threats_of(position_before(), mover(), victims);
  if (novelty == Novelty::by_victim) return victims & ~all_victims(before);
  for (std::size_t attacker = 0; attacker < after.size(); ++attacker) after[attacker] &= ~before[attacker];
  return all_victims(after);
}

Chase Labeller::visible_chase() const {
  const Threats after = threats_of(position_, mover(), position_.pieces());
  if (all_victims(after) == 0) return {};
  const Position before = position_before();
  const Threats standing = threats_of(before, mover(), all_victims(after));
  Chase chase;
  for (PieceSet attackers = position_.pieces(mover()); attackers != 0;) {
    const Piece attacker = pop_piece(attackers);
    for (PieceSet victims = after[index(attacker) & 15] & ~standing[index(attacker) & 15]; victims != 0;) {
      const Piece victim = pop_piece(victims);
      const Move capture(before.square_of(attacker), before.square_of(victim));
      if (!answers_check() && is_pseudo_legal(before, capture) && in_check_after(before, mover(), capture)) continue;
      chase.attackers |= set_of(attacker);
      chase.victims |= set_of(victim);
    }
  }
  return chase;
}

LabelledMove Labeller::label(Scrutiny scrutiny) const {
  if (checks()) return {Label::check};
  if (answers_check() && ply().move.to() == position_.king(mover())) return {};
  Position again = position_;
  again.pass();
  const CheckDepths depths = depths_for(scrutiny);
  const auto mates = [&](const Position& position) { return Gains(position, depths.reply).mates(depths.mate); };
  if (mates(again) && !mates(position_before())) return {Label::mate_threat};
  return chase_label(again, scrutiny);
}

// `again` is the position after the move, with the mover to move again.
LabelledMove Labeller::chase_label(const Position& again, Scrutiny scrutiny) const {
  using FollowUp = Gains::FollowUp;
  Gains gains(again, depths_for(scrutiny).reply);
  if (defends_with_lone_piece(again, mover())) gains.disregard(~attacking_pieces);
  const PieceSet direct = gains.by_capture(chasing_pieces, FollowUp::retake);
  if (direct == 0 && scrutiny == Scrutiny::quick) return {};
  const PieceSet unaided = gains.by_capture(chasing_pieces, FollowUp::none);
  if (const PieceSet victims = chased(unaided, Novelty::by_attacker)) return {Label::chase, victims};

  const Position before = position_before();
  PieceSet old = available_gains(before, scrutiny);
  // A check only puts off the threats that stood when it was given.
  if (answers_check()) old |= all_victims(threats_of(before, mover(), before.pieces()));
  if (const PieceSet victims = unaided & ~old) return {Label::chase, victims};

  old |= gains.offered_exchanges();
  if (scrutiny == Scrutiny::full) {
    // Otherwise any check or exchange, followed by a capture that is there anyway, would pass for a combination.
    gains.disregard(old | direct | gains.by_capture(~chasing_pieces, FollowUp::retake));
    if (const PieceSet victims = gains.by_capture(chasing_pieces, FollowUp::any_capture)) {
      return {Label::chase, victims};
    }
    if (const PieceSet victims = gains.by_checks(depths_for(scrutiny).gain)) return {Label::chase, victims};
  }
  const PieceSet joint = direct & ~old;
  return {joint != 0 ? Label::joint_chase : Label::idle, joint};
}

}  // namespace yueqi::xiangqi

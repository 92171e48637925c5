#include "engine/xiangqi/rules/labels.h"

#include "engine/xiangqi/rules/chase.h"

namespace yueqi::xiangqi {
namespace {

PieceSet all_victims(const Threats& threats) {
  PieceSet victims = 0;
  for (const PieceSet some : threats) victims |= some;
  return victims;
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

}  // namespace yueqi::xiangqi

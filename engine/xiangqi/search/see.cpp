#include "engine/xiangqi/search/see.h"

#include "engine/xiangqi/board/attacks.h"

namespace yueqi::xiangqi {
namespace {

Piece cheapest_of(PieceSet pieces) {
  constexpr std::array order{set_of(Kind::pawn), set_of(Kind::advisor) | set_of(Kind::bishop),
                             set_of(Kind::knight) | set_of(Kind::cannon), set_of(Kind::rook)};
  for (const PieceSet kinds : order) {
    if (PieceSet found = pieces & kinds) return pop_piece(found);
  }
  return pop_piece(pieces);
}

}  // namespace

bool see_at_least(const Position& position, Move move, int threshold) {
  const Square target = move.to();
  Piece taker = position.at(move.from());
  // What the side that captured last stands to keep if the exchange ends here.
  int surplus = see_value(position.at(target), target) - threshold;
  if (surplus < 0) return false;

  unsigned rank_bits = position.rank_bits(target);
  unsigned file_bits = position.file_bits(target);
  PieceSet gone = set_of(position.at(target));
  for (bool ours = true;; ours = !ours) {
    const bool is_king = is_in(taker, set_of(Kind::king));
    const int at_stake = see_value(taker, target);
    if (surplus >= at_stake && !is_king) return ours;

    const Square from = position.square_of(taker);
    if (row_of(from) == row_of(target)) rank_bits ^= bit_in_rank(from);
    if (column_of(from) == column_of(target)) file_bits ^= bit_in_file(from);
    gone |= set_of(taker);
    const PieceSet answers = attackers_of(position, ~side_of(taker), target, rank_bits, file_bits, gone);
    if (answers == 0) return ours;
    // A king cannot take onto an attacked square.
    if (is_king) return !ours;
    taker = cheapest_of(answers);
    surplus = at_stake - surplus - 1;
  }
}

}  // namespace yueqi::xiangqi

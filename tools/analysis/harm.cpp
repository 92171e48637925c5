#include "tools/analysis/harm.h"

#include <algorithm>

namespace yueqi::review {
namespace {

using xiangqi::Kind;

// The pieces that the side to move takes in a line, less those that it loses.
struct Trade {
  std::array<int, xiangqi::kind_count> pieces{};

  int of(Kind kind) const { return pieces[index(kind)]; }
  // In pawns, as players count them.
  int worth() const {
    return 9 * of(Kind::rook) + 4 * (of(Kind::knight) + of(Kind::cannon)) + 2 * (of(Kind::advisor) + of(Kind::bishop)) +
           of(Kind::pawn);
  }
};

// A line may stop in the middle of an exchange, so the captures at its end do not count.
Trade trade_in(xiangqi::Position position, std::span<const xiangqi::Move> line) {
  const xiangqi::Side us = position.side_to_move();
  Trade now;
  Trade settled;
  for (const xiangqi::Move move : line) {
    if (const xiangqi::Piece captured = position.make(move); captured != xiangqi::Piece::none) {
      now.pieces[index(kind_of(captured))] += side_of(captured) == us ? -1 : 1;
    } else {
      settled = now;
    }
  }
  return settled;
}

}  // namespace

Harm harm_of(const MoveReview& review) {
  const Score best = seen_by(review.mover(), review.best_score);
  const Score played = seen_by(review.mover(), review.score);
  if (played.mate_plies.value_or(0) < 0) {
    return {"allows-mate", sentence("It allows mate in {}.", -played.mate_moves())};
  }
  if (best.mate_plies.value_or(0) > 0) return {"misses-mate", sentence("It misses mate in {}.", best.mate_moves())};

  std::vector<xiangqi::Move> line{review.move};
  line.insert(line.end(), review.reply.begin(), review.reply.end());
  const Trade trade = trade_in(review.before, line);
  const int better = trade_in(review.before, review.best_line).worth();
  if (trade.worth() <= -2 && trade.worth() <= better - 2) {
    const int majors =
        std::abs(trade.of(Kind::rook)) + std::abs(trade.of(Kind::knight)) + std::abs(trade.of(Kind::cannon));
    if (majors == 1 && trade.of(Kind::rook) < 0) return {"loses-rook", sentence("It loses a rook.")};
    if (majors == 1 && trade.of(Kind::knight) < 0) return {"loses-knight", sentence("It loses a knight.")};
    if (majors == 1 && trade.of(Kind::cannon) < 0) return {"loses-cannon", sentence("It loses a cannon.")};
    return {"loses-material", sentence("It loses material.")};
  }
  if (better >= 3 && better >= trade.worth() + 3) {
    return {"misses-material", sentence("It misses the chance to win material.")};
  }
  if (played.value >= 100) return {"loses-advantage", sentence("It gives up part of the advantage.")};
  if (played.value >= 0) return {"loses-advantage", sentence("It lets the advantage slip.")};
  if (best.value <= -50) return {"worsens-position", sentence("It adds to the opponent's advantage.")};
  return {"worsens-position", sentence("It leaves the opponent the better game.")};
}

}  // namespace yueqi::review

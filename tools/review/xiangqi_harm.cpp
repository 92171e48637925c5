// Why a xiangqi move is bad.
#include <algorithm>

#include "tools/review/harm.h"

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
Trade trade_in(const std::string& fen, std::span<const std::string> line) {
  xiangqi::Position position = xiangqi::parse_fen(fen).position;
  const xiangqi::Side us = position.side_to_move();
  Trade now;
  Trade settled;
  for (const xiangqi::Move move : parsed_line(line)) {
    if (const xiangqi::Piece captured = position.make(move); captured != xiangqi::Piece::none) {
      now.pieces[index(kind_of(captured))] += side_of(captured) == us ? -1 : 1;
    } else {
      settled = now;
    }
  }
  return settled;
}

}  // namespace

Harm xiangqi_harm(const MoveReview& review) {
  const Score& best = review.best.score;
  const Score& played = review.played.score;
  if (played.mate_plies.value_or(0) < 0) {
    return {"allows-mate", sentence("It allows mate in {}.", -played.mate_moves())};
  }
  if (best.mate_plies.value_or(0) > 0) return {"misses-mate", sentence("It misses mate in {}.", best.mate_moves())};

  const Trade trade = trade_in(review.fen, review.played_line());
  const int better = trade_in(review.fen, review.best_line).worth();
  // Material that the score does not miss is a sacrifice, or comes back after the line ends.
  const bool is_felt = best.value - played.value >= std::min(35 * (better - trade.worth()), 250);
  if (trade.worth() <= -2 && trade.worth() <= better - 2 && is_felt) {
    const int majors =
        std::abs(trade.of(Kind::rook)) + std::abs(trade.of(Kind::knight)) + std::abs(trade.of(Kind::cannon));
    if (majors == 1 && trade.of(Kind::rook) < 0) return {"loses-rook", sentence("It loses a rook.")};
    if (majors == 1 && trade.of(Kind::knight) < 0) return {"loses-knight", sentence("It loses a knight.")};
    if (majors == 1 && trade.of(Kind::cannon) < 0) return {"loses-cannon", sentence("It loses a cannon.")};
    return {"loses-material", sentence("It loses material.")};
  }
  if (better >= 3 && better >= trade.worth() + 3 && is_felt) {
    return {"misses-material", sentence("It misses the chance to win material.")};
  }
  if (played.value >= 100) return {"loses-advantage", sentence("It gives up part of the advantage.")};
  if (played.value >= 0 || (played.value > -30 && best.value >= 30))
    return {"loses-advantage", sentence("It lets the advantage slip.")};
  if (best.value <= -50) return {"worsens-position", sentence("It adds to the opponent's advantage.")};
  return {"worsens-position", sentence("It leaves the opponent the better game.")};
}

}  // namespace yueqi::review

#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/xiangqi/board/attacks.h"
#include "engine/xiangqi/board/fen.h"
#include "engine/xiangqi/board/position.h"

namespace yueqi::xiangqi {

// A position with the history that the end-of-game rules need.
class Game {
 public:
  // A position of the game, and the move that led to it.
  struct Ply {
    std::uint64_t key;
    // One bit, chosen by key, for each earlier position with this side to move that could still recur.
    std::uint64_t earlier_keys;
    std::int32_t reversible;  // plies since the last capture, pawn advance or pass
    std::int32_t no_capture;  // plies that count towards the no-capture limit
    Move move;
    Piece captured;
    bool in_check;
    std::array<std::uint8_t, 2> checks;  // given by each side since the last capture, up to counted_checks + 1
  };

  // A side's further checks, and the replies to them, do not count towards the no-capture limit.
  static constexpr int counted_checks = 10;

  Game() : Game(parse_fen(start_fen)) {}
  explicit Game(const Fen& start);
  // Throws Error for a bad FEN, or for a bad move with its number. An empty FEN is the start position.
  Game(std::string_view fen, std::span<const std::string> moves);

  const Position& position() const { return position_; }
  // The number of moves made.
  int length() const { return static_cast<int>(plies_.size()) - 1; }
  // With those before its FEN.
  int plies_played() const { return plies_before_start_ + length(); }
  const Ply& ply(int back = 0) const { return plies_.end()[-1 - back]; }
  bool in_check() const { return ply().in_check; }
  int no_capture_plies() const { return ply().no_capture; }
  std::string fen() const;

  // After this, that many further moves allocate nothing.
  void reserve(int moves) { plies_.reserve(plies_.size() + moves); }

  // The move must be legal.
  void make(Move move) { make(move, gives_check(position_, move)); }

  void make(Move move, bool checks) {
    const int us = index(position_.side_to_move());
    const bool advances_pawn =
        is_in(position_.at(move.from()), set_of(Kind::pawn)) && row_of(move.from()) != row_of(move.to());
    const Piece captured = position_.make(move);
    // Filled in place: building it aside and copying it stalls the processor.
    Ply& next = plies_.emplace_back();
    next.key = position_.key();
    next.move = move;
    next.captured = captured;
    next.in_check = checks;
    if (captured != Piece::none) return;

    const Ply& last = ply(1);
    const int our_checks = last.checks[us] + (checks && last.checks[us] <= counted_checks);
    const int their_checks = last.checks[us ^ 1];
    next.checks[us] = our_checks;
    next.checks[us ^ 1] = their_checks;
    next.no_capture = last.no_capture + 1 -
                      ((checks & (our_checks > counted_checks)) | (last.in_check & (their_checks > counted_checks)));
    next.reversible = advances_pawn ? 0 : last.reversible + 1;
    if (next.reversible >= 2) next.earlier_keys = ply(2).earlier_keys | key_bit(ply(2).key);
  }

  void unmake() {
    position_.unmake(ply().move, ply().captured);
    plies_.pop_back();
  }

  // The search's null move. Not allowed in check.
  void pass() {
    position_.pass();
    plies_.push_back({position_.key(), 0, 0, ply().no_capture, Move{}, Piece::none, false, ply().checks});
  }

  void unpass() {
    position_.pass();
    plies_.pop_back();
  }

  // How many plies ago this position last stood on the board, looking further back than `beyond`; 0 if it did not.
  int plies_since_occurrence(int beyond = 0) const {
    const Ply& now = ply();
    if ((now.earlier_keys & key_bit(now.key)) == 0) return 0;
    for (int back = beyond + 4; back <= now.reversible; back += 2) {
      if (ply(back).key == now.key) return back;
    }
    return 0;
  }

 private:
  static std::uint64_t key_bit(std::uint64_t key) { return std::uint64_t{1} << (key & 63); }

  Position position_;
  std::vector<Ply> plies_;
  int plies_before_start_;
};

}  // namespace yueqi::xiangqi

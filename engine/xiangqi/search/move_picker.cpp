#include "engine/xiangqi/search/move_picker.h"

#include <utility>

#include "engine/simd/vectorised.h"
#include "engine/xiangqi/search/see.h"

namespace yueqi::xiangqi {

void MovePicker::generate_captures() {
  int end = 0;
  const Side us = position_.side_to_move();
  const AttackMaps* maps = evaluator_.known_attacks(position_);
  const PieceSet movers = maps != nullptr ? (*maps)[index(us)].attackers(us, (*maps)[index(~us)].occupied) : set_of(us);
  visit_moves<Moves::captures>(position_, movers, [&](Move move, bool possible) {
    entries_[end] = move.code();
    end += possible;
  });
  end_ = end;
  for (int at = 0; at < end; ++at) entries_[at] += capture_score(Move::from_code(entries_[at])) * 65536;
}

void MovePicker::generate_evasions() {
  const EvasionFilter filter(position_);
  int end = 0;
  visit_moves<Moves::all>(position_, position_.pieces(), [&](Move move, bool possible) {
    entries_[end] = move.code();
    end += possible & filter.may_evade(move);
  });
  end_ = end;
  for (int at = 0; at < end; ++at) {
    const Move move = Move::from_code(entries_[at]);
    const int placement = placement_of(position_.at(move.from()), move.to());
    const int score = position_.is_empty(move.to())
                          ? context_.score_by_moves(history_, position_.side_to_move(), move, placement) / 4
                          : capture_score(move);
    entries_[at] += score * 65536;
  }
}

int MovePicker::capture_score(Move move) {
  return 16384 + 8 * see_value(position_.at(move.to()), move.to()) + history_.capture(position_, move) / 8;
}

void MovePicker::generate_quiets() {
  context_.prefetch(position_.side_to_move());
  const QuietMoves generated(position_);
  const std::span<const Move> moves = generated.all();
  if (moves.empty()) return;
  if (asks_policy_) {
    evaluator_.find_policy(position_, moves, policies_.data());
  } else {
    std::fill_n(policies_.data(), moves.size(), 0);
  }

  quiets_left_ = static_cast<int>(moves.size());
  quiet_blocks_ = (quiets_left_ + block - 1) / block;
  vectorised([&] { score_quiets(moves); });
  std::fill_n(&quiets_[moves.size()], block, quiets_[0]);
  std::fill_n(&policies_[moves.size()], block, policies_[0]);
}

inline void MovePicker::score_quiets(std::span<const Move> moves) {
  const Side us = position_.side_to_move();
  const Square king = position_.king(~us);
  const auto [by_knight, by_rook, by_cannon] = checking_points(position_, king);
  const std::array<Bitboard, 5> checking{Bitboard{}, by_knight, by_rook, by_cannon,
                                         points(king + -1) | points(king + 1) | points(king + forward(~us))};
  static constexpr std::array<std::uint8_t, 16> checker{0, 0, 0, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 4, 4};
  const std::array<int, Threatened::levels> peril{0, parameters_.attacked_bonus, parameters_.threatened_bonus};
  // By the level entered, and whether the move checks. Mates come from runs of checks, which history knows nothing of
  // and late move pruning would drop.
  const std::array<std::array<int, 2>, Threatened::levels> on_arrival{
      {{0, parameters_.safe_check_bonus},
       {-peril[1], parameters_.unsafe_check_bonus - peril[1]},
       {-peril[2], parameters_.unsafe_check_bonus - peril[2]}}};

  const QuietContext context = context_;
  History& history = history_;
  for (std::size_t at = 0; at < moves.size();) {
    const Square from = moves[at].from();
    const Piece mover = position_.at(from);
    const int left = context.danger->level(mover, from);
    do {
      const Square to = moves[at].to();
      const int entered = context.danger->level(mover, to);
      quiets_[at] = (context.score(history, mover, Move(from, to), Threatened::passage(left, entered)) >> 2) +
                    peril[left] + on_arrival[entered][contains(checking[checker[index(mover) & 15]], to)];
    } while (++at < moves.size() && moves[at].from() == from);
  }
  const int policy_bonus = parameters_.policy_bonus;
  for (std::size_t at = 0; at < moves.size(); ++at) {
    const int score = std::clamp(quiets_[at] + policies_[at] * policy_bonus / policy_per_bit, -32767, 32767);
    quiets_[at] = static_cast<Entry>(static_cast<unsigned>(score) << 16 | moves[at].code());
  }
}

Move MovePicker::take_best() {
  int best_at = next_;
  Entry best = entries_[next_];
  for (int at = next_ + 1; at < end_; ++at) {
    const Entry entry = entries_[at];
    best_at = entry > best ? at : best_at;
    best = std::max(best, entry);
  }
  entries_[best_at] = entries_[next_++];
  return Move::from_code(static_cast<std::uint16_t>(best));
}

// No two entries are equal. With the last one taken away, in unsigned numbers, the best of those below it is the
// largest.
Move MovePicker::next_quiet() {
  vectorised([&] {
    const auto last = static_cast<std::uint32_t>(last_quiet_);
    const int end = quiet_blocks_ * block;
    std::uint32_t largest = 0;
    for (int at = 0; at < end; ++at) largest = std::max(largest, static_cast<std::uint32_t>(quiets_[at]) - last);
    const auto best = static_cast<Entry>(largest + last);
    int policy = 0;
    for (int at = 0; at < end; ++at) policy |= policies_[at] & -int{quiets_[at] == best};
    last_quiet_ = best;
    policy_ = policy;
  });
  --quiets_left_;
  return Move::from_code(static_cast<std::uint16_t>(last_quiet_));
}

Move MovePicker::next() {
  switch (stage_) {
    case Stage::hash_move:
      stage_ = Stage::generate;
      if (hash_move_ && (mode_ != Mode::captures || !position_.is_empty(hash_move_.to()))) return hash_move_;
      [[fallthrough]];

    case Stage::generate:
      mode_ == Mode::evasions ? generate_evasions() : generate_captures();
      stage_ = mode_ == Mode::all ? Stage::captures : Stage::rest;
      return next();

    case Stage::captures:
      while (next_ < end_) {
        const Move move = take_best();
        if (move == hash_move_) continue;
        const int margin = parameters_.good_capture_margin +
                           history_.capture(position_, move) * parameters_.good_capture_history / 1024;
        if (see_at_least(position_, move, -margin)) return move;
        entries_[losing_end_++] = move.code();
      }
      stage_ = Stage::generate_quiets;
      if (killer_ && killer_ != hash_move_ && position_.is_empty(killer_.to()) && is_pseudo_legal(position_, killer_)) {
        return killer_;
      }
      [[fallthrough]];

    case Stage::generate_quiets:
      stage_ = Stage::quiets;
      if (!skip_quiets_) generate_quiets();
      [[fallthrough]];

    case Stage::quiets:
      while (!skip_quiets_ && quiets_left_ > 0) {
        const Move move = next_quiet();
        if (move != hash_move_ && move != killer_) return move;
      }
      policy_ = 0;
      stage_ = Stage::losing;
      next_ = 0;
      [[fallthrough]];

    case Stage::losing: return next_ < losing_end_ ? Move::from_code(entries_[next_++]) : Move{};

    case Stage::rest:
      while (next_ < end_) {
        const Move move = take_best();
        if (move != hash_move_) return move;
      }
  }
  return Move{};
}

}  // namespace yueqi::xiangqi

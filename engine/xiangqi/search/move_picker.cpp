#include "engine/xiangqi/search/move_picker.h"

#include "engine/xiangqi/search/exchange.h"
#include "engine/xiangqi/search/parameters.h"

namespace yueqi::xiangqi {

namespace {

// By 256 + square - king: the pieces that might give check from that square.
constexpr std::array<std::uint16_t, 512> possible_checkers = [] {
  std::array<std::uint16_t, 512> pieces{};
  const auto numbers_of = [](Kind kind) { return set_of(Side::red, kind) >> 16; };
  for (const int step : Rays::steps) {
    for (int distance = 1; distance < rank_count; ++distance) {
      pieces[256 + step * distance] = numbers_of(Kind::rook) | numbers_of(distance == 1 ? Kind::pawn : Kind::cannon);
    }
  }
  for (const int jump : {-33, -31, -18, -14, 14, 18, 31, 33}) pieces[256 + jump] = numbers_of(Kind::knight);
  return pieces;
}();

// Most moves are ruled out by where they land.
bool checks_directly(const Position& position, Move move, Square king) {
  const int number = index(position.at(move.from())) & 15;
  return (possible_checkers[256 + (move.to() - king)] >> number & 1) != 0 &&
         in_check_after(position, ~position.side_to_move(), move);
}

}  // namespace

template <Moves wanted>
void MovePicker::generate() {
  const int first = end_;
  int end = end_;
  visit_moves<wanted>(position_, position_.pieces(), [&](Move move, bool possible) {
    entries_[end] = move.code();
    end += possible;
  });
  end_ = end;
  score_from(first);
  if constexpr (wanted == Moves::quiets) {
    // Mates come from runs of checks, which history knows nothing of and late move pruning would drop.
    const Square king = position_.king(~position_.side_to_move());
    for (int at = first; at < end; ++at) {
      const Move move = Move::from_code(static_cast<std::uint16_t>(entries_[at]));
      if (checks_directly(position_, move, king)) entries_[at] += parameter::check_bonus * 65536;
    }
  }
}

void MovePicker::generate_evasions() {
  const EvasionFilter filter(position_);
  int end = 0;
  visit_moves<Moves::all>(position_, position_.pieces(), [&](Move move, bool possible) {
    entries_[end] = move.code();
    end += possible & filter.may_evade(move);
  });
  end_ = end;
  score_from(0);
}

void MovePicker::score_from(int first) {
  for (int at = first; at < end_; ++at) {
    const Move move = Move::from_code(entries_[at]);
    const Piece victim = position_.at(move.to());
    const int score = victim == Piece::none
                          ? context_.score(history_, position_, move) / 4
                          : 16384 + 8 * exchange_value(victim, move.to()) + history_.capture(position_, move) / 8;
    entries_[at] += score * 65536;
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

Move MovePicker::next() {
  switch (stage_) {
    case Stage::hash_move:
      stage_ = Stage::generate;
      if (hash_move_ && (mode_ != Mode::captures || !position_.is_empty(hash_move_.to()))) return hash_move_;
      [[fallthrough]];

    case Stage::generate:
      mode_ == Mode::evasions ? generate_evasions() : generate<Moves::captures>();
      stage_ = mode_ == Mode::all ? Stage::captures : Stage::rest;
      return next();

    case Stage::captures:
      while (next_ < end_) {
        const Move move = take_best();
        if (move == hash_move_) continue;
        if (exchange_holds(position_, move, -40)) return move;
        entries_[losing_end_++] = move.code();
      }
      stage_ = Stage::generate_quiets;
      if (killer_ && killer_ != hash_move_ && position_.is_empty(killer_.to()) && is_pseudo_legal(position_, killer_)) {
        return killer_;
      }
      [[fallthrough]];

    case Stage::generate_quiets:
      stage_ = Stage::quiets;
      if (!skip_quiets_) generate<Moves::quiets>();
      [[fallthrough]];

    case Stage::quiets:
      while (!skip_quiets_ && next_ < end_) {
        const Move move = take_best();
        if (move != hash_move_ && move != killer_) return move;
      }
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

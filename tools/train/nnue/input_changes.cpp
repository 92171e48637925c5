#include "tools/train/nnue/input_changes.h"

#include <bit>

#include "engine/simd/portable.h"

namespace yueqi::training {

using xiangqi::Piece;
using xiangqi::Square;
using xiangqi::ThreatSlots;

InputFinder::InputFinder(const xiangqi::NetworkShape& shape)
    : shape_(shape), find_threats_(xiangqi::threat_finder(best_instructions())) {}

void InputFinder::find(const Sample& sample, bool mirror, bool afresh, InputChanges& changes) {
  constexpr int most_moved = 10;
  std::uint32_t moved = simd::portable::differing_bytes(position_.squares().data(), sample.squares.data());
  changes.afresh = afresh || std::popcount(moved) > most_moved;
  if (changes.afresh) {
    position_ = sample.position();
    moved = position_.pieces() >> 16;
    for (auto& features : features_) features.fill(no_feature);
    slots_.rows.fill(ThreatSlots::empty);
  } else {
    move_pieces(sample, moved);
  }
  changes.bucket = xiangqi::bucket_of(position_.pieces(), shape_.buckets);
  for (const xiangqi::Side side : xiangqi::both_sides) change_pieces(side, mirror, moved, changes);
  for (auto& list : changes.threats) list.count = 0;
  change_threats(changes);
}

void InputFinder::move_pieces(const Sample& sample, std::uint32_t moved) {
  if (position_.side_to_move() != sample.side_to_move) position_.pass();
  for (std::uint32_t left = moved; left != 0; left &= left - 1) {
    const auto piece = Piece(16 + std::countr_zero(left));
    if (position_.square_of(piece) != Square::none) position_.lift(piece);
  }
  for (std::uint32_t left = moved; left != 0; left &= left - 1) {
    const int number = std::countr_zero(left);
    if (sample.squares[number] != Square::none) position_.put(Piece(16 + number), sample.squares[number]);
  }
}

void InputFinder::change_pieces(xiangqi::Side side, bool mirror, std::uint32_t moved, InputChanges& changes) {
  const Square king = position_.king(side);
  xiangqi::Perspective perspective = perspective_of(side, mirror ? mirrored(king) : king, shape_.mirrors_by_king);
  perspective.mirror ^= mirror;
  if (std::exchange(mirrored_[index(side)], perspective.mirror) != perspective.mirror)
    moved |= position_.pieces() >> 16;
  auto& [added, removed] = changes.pieces[index(side)];
  added.count = removed.count = 0;
  for (; moved != 0; moved &= moved - 1) {
    const int number = std::countr_zero(moved);
    const Square square = position_.squares()[number];
    const std::uint16_t now = square == Square::none ? no_feature : perspective.feature(Piece(16 + number), square);
    const std::uint16_t before = std::exchange(features_[index(side)][number], now);
    added.push_if(now != no_feature, now);
    removed.push_if(before != no_feature, before);
  }
}

void InputFinder::change_threats(InputChanges& changes) {
  ThreatSlots slots;
  find_threats_(position_, attacks_, slots);
  auto& [added, removed] = changes.threats;
  for (int first = 0; first < std::ssize(slots.rows); first += 64) {
    const auto differing = [&](int at) -> std::uint64_t {
      return simd::portable::differing_shorts(&slots.rows[at], &slots_.rows[at]);
    };
    for (std::uint64_t left = differing(first) | differing(first + 32) << 32; left != 0; left &= left - 1) {
      const int at = first + std::countr_zero(left);
      added.push_if(slots.rows[at] != ThreatSlots::empty, slots.rows[at]);
      removed.push_if(slots_.rows[at] != ThreatSlots::empty, slots_.rows[at]);
    }
  }
  slots_ = slots;
}

}  // namespace yueqi::training

// The network's inputs for one sample after another, each as a change from the last.
#pragma once

#include <span>

#include "engine/xiangqi/nnue/network.h"
#include "tools/train/nnue/sample.h"

namespace yueqi::training {

template <int capacity>
struct RowList {
  // One spare, so that a row can be written before it is known to count.
  std::array<std::uint16_t, capacity + 1> rows;
  int count;

  void push_if(bool wanted, std::uint16_t row) {
    rows[count] = row;
    count += wanted;
  }
  std::span<const std::uint16_t> all() const { return std::span(rows).first(count); }
};

struct InputChanges {
  static constexpr int most_rows = 2 * (64 + xiangqi::ThreatSlots::count);

  // Each pair of lists has the rows that come, and then those that go.
  std::array<std::array<RowList<32>, 2>, 2> pieces;             // by the side whose perspective it is
  std::array<RowList<xiangqi::ThreatSlots::count>, 2> threats;  // for Red's perspective
  bool afresh;                                                  // they are changes from an empty board
  int bucket;
};

class InputFinder {
 public:
  explicit InputFinder(const xiangqi::NetworkShape& shape);

  // With `afresh`, or where the last sample was very different, the changes are from an empty board.
  void find(const Sample& sample, bool mirror, bool afresh, InputChanges& changes);
  // The last sample's position, its attacks, and how the side to move sees it.
  const xiangqi::Position& position() const { return position_; }
  const xiangqi::AttackMaps& attacks() const { return attacks_; }
  xiangqi::Perspective movers_perspective() const {
    return {position_.side_to_move(), mirrored_[index(position_.side_to_move())]};
  }

 private:
  void move_pieces(const Sample& sample, std::uint32_t moved);
  void change_pieces(xiangqi::Side side, bool mirror, std::uint32_t moved, InputChanges& changes);
  void change_threats(InputChanges& changes);

  static constexpr std::uint16_t no_feature = xiangqi::feature_count;

  xiangqi::NetworkShape shape_;
  xiangqi::ThreatFinder find_threats_;
  xiangqi::Position position_;
  xiangqi::AttackMaps attacks_{};
  std::array<bool, 2> mirrored_{};
  std::array<std::array<std::uint16_t, 32>, 2> features_{};
  xiangqi::ThreatSlots slots_{};
};

}  // namespace yueqi::training

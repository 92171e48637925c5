#include "vault/book/openings.h"

#include <algorithm>
#include <bitset>
#include <vector>

#include "engine/base/text.h"
#include "engine/xiangqi/board/fen.h"
#include "engine/xiangqi/board/move_text.h"

namespace yueqi::vault {
namespace {

constexpr Opening opening_table[] = {
#include "vault/book/openings.inc"
};

// A bit for each placement, such as "Ce2", that the table names.
using Placements = std::bitset<128>;

struct Shape {
  Placements required;
  Placements forbidden;
  std::vector<Placements> choices;  // one of each

  bool fits(const Placements& present) const {
    return (present & required) == required && (present & forbidden).none() &&
           std::ranges::all_of(choices, [&](const Placements& choice) { return (present & choice).any(); });
  }
};

class Recogniser {
 public:
  Recogniser() {
    for (const Opening& opening : opening_table) shapes_.push_back(shape_of(opening.pieces));
  }

  // The last opening from `first` on that the position fits, or null.
  const Opening* find(const Position& position, const Opening* first) const {
    Placements present;
    Placements in_mirror;
    std::array<int, 2> developed{16, 16};
    for (xiangqi::PieceSet left = position.pieces(); left != 0;) {
      const xiangqi::Piece piece = xiangqi::pop_piece(left);
      const Square square = position.square_of(piece);
      present |= bits_[type_of(piece)][point_of(square)];
      in_mirror |= bits_[type_of(piece)][point_of(mirrored(square))];
      const xiangqi::Piece native = start_.at(square);
      developed[index(side_of(piece))] -= native != xiangqi::Piece::none && type_of(native) == type_of(piece);
    }
    for (const Opening* opening = std::end(opening_table); opening != first;) {
      const Shape& shape = shapes_[--opening - opening_table];
      if (std::max(developed[0], developed[1]) > opening->most_developed) continue;
      if (shape.fits(present) || shape.fits(in_mirror)) return opening;
    }
    return nullptr;
  }

 private:
  Shape shape_of(std::string_view pieces) {
    Shape shape;
    for (const std::string_view word : split_words(pieces)) {
      Placements named;
      for (const std::string_view one : split(word.substr(word.starts_with('-') ? 1 : 0), '|')) named |= bit_of(one);
      if (word.starts_with('-')) {
        shape.forbidden |= named;
      } else if (named.count() == 1) {
        shape.required |= named;
      } else {
        shape.choices.push_back(named);
      }
    }
    return shape;
  }

  Placements bit_of(std::string_view placement) {
    const auto [side, kind] = xiangqi::parse_piece_letter(placement[0]).value();
    const Square square = xiangqi::parse_square(placement.substr(1)).value();
    Placements& bit = bits_[type_of(make_piece(side, kind))][point_of(square)];
    if (bit.none()) bit.set(bits_used_++);
    return bit;
  }

  Position start_ = xiangqi::parse_fen(xiangqi::start_fen).position;
  std::array<std::array<Placements, xiangqi::point_count>, xiangqi::type_count> bits_{};
  std::size_t bits_used_ = 0;
  std::vector<Shape> shapes_;
};

}  // namespace

std::span<const Opening> openings() { return opening_table; }

const Opening* opening_of(Position start, std::span<const Move> moves) {
  static const Recogniser recogniser;
  const Opening* best = recogniser.find(start, opening_table);
  for (const Move move : moves.first(std::min<std::size_t>(moves.size(), opening_plies))) {
    start.make(move);
    if (const Opening* better = recogniser.find(start, best != nullptr ? best + 1 : opening_table)) best = better;
  }
  return best;
}

}  // namespace yueqi::vault

#include "tools/train/datagen/starts.h"

#include "engine/base/error.h"
#include "engine/base/files.h"
#include "engine/base/text.h"
#include "engine/xiangqi/board/move_generation.h"
#include "engine/xiangqi/board/move_text.h"
#include "engine/xiangqi/search/score.h"
#include "engine/xiangqi/search/see.h"
#include "tools/train/datagen/made_positions.h"
#include "vault/notation/position_line.h"
#include "vault/records/encoding.h"

namespace yueqi::training {
namespace {

using namespace xiangqi;

// With `safely`, a move that is drawn and loses material at once is not made.
Position after_random_moves(Position position, std::uint64_t tries, bool safely, Random& random) {
  for (; tries > 0; --tries) {
    const MoveList moves = legal_moves(position);
    if (moves.empty()) break;
    const Move move = moves[random.below(moves.size())];
    if (!safely || see_at_least(position, move, 0)) position.make(move);
  }
  return position;
}

}  // namespace

Starts Starts::load(const std::string& file) {
  return file.empty() ? Starts() : parse_file(to_path(file), 1 << 30, parse);
}

Starts Starts::parse(std::string_view bytes) {
  Starts starts;
  for_each_line(vault::decode_text(bytes), [&](std::string_view text, int number) {
    const auto written = vault::parse_labelled_position_line(text);
    const bool has_fen = std::ranges::count(written.fen, '/') >= rank_count - 1;
    if (!has_fen && (written.moves.empty() || !parse_move(written.moves[0]))) {
      if (number == 1 || trim(text).empty()) return;  // a header or a gap
      fail("no FEN or ICCS moves");
    }
    Position position = Game(written.fen, {}).position();
    Line line{position, {}};
    for (const std::string& word : written.moves) {
      line.moves.push_back(parse_legal_move(position, word));
      position.make(line.moves.back());
    }
    starts.lines_.push_back(std::move(line));
  });
  if (starts.lines_.empty()) fail("it holds no opening");
  return starts;
}

Starts::Family Starts::draw_family(int middlegame_percent, Random& random) {
  if (std::cmp_less(random.below(100), middlegame_percent)) return Family::middlegame;
  const std::uint64_t percent = random.below(100);
  return percent < 65   ? Family::opening
         : percent < 89 ? Family::thinned
         : percent < 98 ? Family::sharp
                        : Family::ending;
}

Position Starts::follow_line(std::size_t plies, int fewest_majors, Random& random) const {
  if (lines_.empty()) return after_random_moves(parse_fen(start_fen).position, 4 + plies / 3, true, random);
  const Line& line = lines_[random.below(lines_.size())];
  Position position = line.start;
  for (const Move move : std::span(line.moves).first(std::min(line.moves.size(), plies))) {
    if (count_of(position.pieces() & major_pieces) <= fewest_majors) break;
    position.make(move);
  }
  return position;
}

Starts::Start Starts::pick(Family family, Random& random) const {
  constexpr int level = 350;
  // The network misjudges sharp endings by this much, and those are the ones to learn from.
  constexpr int unclear = 1000;
  const std::uint64_t random_plies = 2 + random.below(3);
  switch (family) {
    case Family::opening: {
      if (random.below(8) == 0) {
        return {after_random_moves(parse_fen(start_fen).position, 4 + random_plies, false, random), level};
      }
      const Position position = follow_line(2 + random.below(34), 0, random);
      return {after_random_moves(position, random_plies, random.below(4) != 0, random), level};
    }
    case Family::thinned: {
      const int majors = 6 + static_cast<int>(random.below(3));
      const Position position = follow_line(16 + random.below(70), majors, random);
      return {after_random_moves(thinned_out(position, majors, random), random_plies, true, random), level};
    }
    case Family::sharp: return {sharp_ending(random), unclear, true};
    case Family::ending: return {random_ending(random), infinity, true};
    case Family::middlegame: break;
  }
  const Position position = follow_line(4 + random.below(44), 8, random);
  return {after_random_moves(position, random_plies, true, random), level, false, true};
}

}  // namespace yueqi::training

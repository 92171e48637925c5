#include "tools/train/xiangqi/starts.h"

#include "engine/base/error.h"
#include "engine/base/files.h"
#include "engine/base/text.h"
#include "engine/xiangqi/board/move_generation.h"
#include "engine/xiangqi/board/move_text.h"
#include "engine/xiangqi/search/see.h"
#include "vault/notation/position_line.h"
#include "vault/records/encoding.h"

namespace yueqi::training {
namespace {

using namespace xiangqi;

void play_at_random(Position& position, std::uint64_t plies, Random& random) {
  for (; plies > 0; --plies) {
    const MoveList moves = legal_moves(position);
    if (!moves.empty()) position.make(moves[random.below(moves.size())]);
  }
}

void put_at_random(Position& position, Side side, Kind kind, Random& random) {
  const int placed = count_of(position.pieces(side, kind));
  while (placed < pieces_of_kind[index(kind)]) {
    const Square square = square_at(static_cast<int>(random.below(point_count)));
    if (position.is_empty(square) && may_stand_on(side, kind, square)) {
      return position.put(make_piece(side, kind, placed), square);
    }
  }
}

}  // namespace

// Games that are cut short once decided seldom reach the endings that must be converted.
Position random_ending(Random& random) {
  constexpr std::array attackers{Kind::rook, Kind::knight, Kind::cannon, Kind::pawn, Kind::pawn};
  while (true) {
    Position position;
    for (const Side side : both_sides) {
      put_at_random(position, side, Kind::king, random);
      for (const Kind guard : {Kind::advisor, Kind::bishop}) {
        for (auto count = random.below(3); count > 0; --count) put_at_random(position, side, guard, random);
      }
    }
    const std::uint64_t strength = 1 + random.below(3);
    for (const Side side : both_sides) {
      for (auto count = side == Side::red ? strength : random.below(strength + 1); count > 0; --count) {
        put_at_random(position, side, attackers[random.below(attackers.size())], random);
      }
    }
    if (random.below(2) == 0) position.pass();
    if (checkers_of(position, ~position.side_to_move()) == 0) return position;
  }
}

std::optional<Move> random_safe_move(const Position& position, Random& random) {
  const MoveList moves = legal_moves(position);
  if (moves.empty()) return std::nullopt;
  const Move move = moves[random.below(moves.size())];
  return see_at_least(position, move, 0) ? std::optional(move) : std::nullopt;
}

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
    Line line{written.fen, {}};
    Position position = Game(line.fen, {}).position();
    for (const std::string& word : written.moves) {
      line.moves.push_back(parse_legal_move(position, word));
      position.make(line.moves.back());
    }
    starts.lines_.push_back(std::move(line));
  });
  if (starts.lines_.empty()) fail("it holds no opening");
  return starts;
}

Starts::Start Starts::pick(Random& random) const {
  const std::uint64_t tenth = random.below(10);
  if (tenth == 0) return {random_ending(random), true};
  if (tenth <= 2 || lines_.empty()) {
    Position position = parse_fen(start_fen).position;
    play_at_random(position, 6 + random.below(4), random);
    return {position, false};
  }
  const Line& line = lines_[random.below(lines_.size())];
  Position position = Game(line.fen, {}).position();
  const std::size_t plies = std::min<std::size_t>(line.moves.size(), 2 + random.below(28));
  for (const Move move : std::span(line.moves).first(plies)) position.make(move);
  play_at_random(position, 2 + random.below(3), random);
  return {position, false};
}

Starts::Start Starts::pick_middlegame(Random& random) const {
  constexpr int fewest_majors = 8;
  Position position = parse_fen(start_fen).position;
  std::uint64_t random_plies = 4 + random.below(6);
  if (!lines_.empty() && random.below(8) != 0) {
    const Line& line = lines_[random.below(lines_.size())];
    position = Game(line.fen, {}).position();
    for (const Move move :
         std::span(line.moves).first(std::min<std::size_t>(line.moves.size(), 4 + random.below(44)))) {
      if (count_of(position.pieces() & major_pieces) <= fewest_majors) break;
      position.make(move);
    }
    random_plies = 2 + random.below(3);
  }
  for (; random_plies > 0; --random_plies) {
    if (const auto move = random_safe_move(position, random)) position.make(*move);
  }
  return {position, false, true, true};
}

}  // namespace yueqi::training

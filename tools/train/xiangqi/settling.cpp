#include "tools/train/xiangqi/settling.h"

#include "engine/xiangqi/board/move_generation.h"
#include "engine/xiangqi/search/see.h"

namespace yueqi::training {
namespace {

using namespace xiangqi;

constexpr int longest_line = 8;
constexpr int mated = 1'000'000;

bool is_checked(const Position& position) { return checkers_of(position, position.side_to_move()) != 0; }

// The biggest victims first.
int list_captures(const Position& position, std::array<Move, max_moves>& moves) {
  int count = 0;
  visit_moves<Moves::captures>(position, position.pieces(), [&](Move move, bool possible) {
    if (possible && see_at_least(position, move, 0) && !in_check_after(position, position.side_to_move(), move))
      moves[count++] = move;
  });
  std::ranges::sort(std::span(moves).first(count), std::greater{},
                    [&](Move move) { return see_value(position.at(move.to()), move.to()); });
  return count;
}

void move_to(const Position& position, Sample& sample) {
  if (position.side_to_move() == sample.side_to_move && std::ranges::equal(position.squares(), sample.squares)) return;
  std::ranges::copy(position.squares(), sample.squares.begin());
  sample.move = {};
  if (std::exchange(sample.side_to_move, position.side_to_move()) == position.side_to_move()) return;
  sample.target = 1 - sample.target;
  sample.score = static_cast<std::int16_t>(-sample.score);
  if (sample.half_points != Sample::no_result) sample.half_points = 2 - sample.half_points;
}

}  // namespace

Settler::Settler(const std::shared_ptr<const Network>& network) : nnue_(network, longest_line) {}

void Settler::settle(std::vector<Sample>& samples) {
  std::size_t kept = 0;
  for (Sample sample : samples) {
    const Position position = sample.position();
    nnue_.reset(position);
    Position end;
    search(position, -mated, mated, 0, end);
    if (is_checked(end)) continue;
    move_to(end, sample);
    if (kept > 0 && samples[kept - 1].squares == sample.squares) --kept;
    samples[kept++] = sample;
  }
  samples.resize(kept);
}

// The engine's own search of captures needs a game and a hash table, and does not tell where its line ends.
int Settler::search(const Position& position, int alpha, int beta, int ply, Position& end) {
  end = position;
  std::array<Move, max_moves> moves;
  int count = 0;
  int best = -mated;
  if (ply < longest_line && is_checked(position)) {
    for (const Move move : legal_moves(position)) moves[count++] = move;
  } else {
    best = nnue_.evaluate(ply, position);
    if (ply < longest_line && best < beta) count = list_captures(position, moves);
  }
  for (int at = 0; at < count && best < beta; ++at) {
    nnue_.note(ply + 1, position, moves[at]);
    Position next = position;
    next.make(moves[at]);
    Position its_end;
    const int score = -search(next, -beta, -std::max(alpha, best), ply + 1, its_end);
    if (score <= best) continue;
    best = score;
    end = its_end;
  }
  return best;
}

}  // namespace yueqi::training

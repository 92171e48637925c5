// Why a checkers move is bad.
#include <algorithm>

#include "engine/checkers/rules/move_text.h"
#include "protocol/games/checkers_referee.h"
#include "tools/review/harm.h"

namespace yueqi::review {
namespace {

// What the first round of a line does.
struct FirstRound {
  int own_rows = 0;
  bool moves_last_man = false;
  int rival_rows = 0;  // of the rivals' longest move
  int rival = 0;       // its army's number
  std::string rival_move;
};

FirstRound first_round(const Subject& game, const MoveReview& review, std::span<const std::string> line) {
  using namespace checkers;
  const Rules rules = checkers_rules(game.record.rules);
  checkers::Game board(parse_fen(review.fen, rules), rules);
  FirstRound round;
  for (int ply = 0; ply < std::min<int>(game.seat_count(), std::ssize(line)); ++ply) {
    const checkers::Position& position = board.position();
    const Army army = position.mover();
    const checkers::Move move = parse_legal_move(position, rules, line[ply]);
    const int rows = moves_a_man(move) ? gain_of(army, move) : 0;
    if (ply == 0) {
      const auto is_behind = [&](Cell cell) { return progress_of(army, cell) < progress_of(army, origin(move)); };
      round.own_rows = rows;
      round.moves_last_man = rows > 0 && std::ranges::none_of(position.men(army), is_behind);
    } else if (game.seats[position.seat_of(army)].team != game.seats[review.seat].team && rows > round.rival_rows) {
      round.rival_rows = rows;
      round.rival = number_of(army);
      round.rival_move = line[ply];
    }
    board.make(move);
  }
  return round;
}

}  // namespace

Harm star_harm(const Subject& game, const MoveReview& review) {
  const std::string& key = review.best_line.at(0);
  if (review.played.score.mate_plies.value_or(0) < 0 && !review.reply.empty()) {
    return {"allows-win", sentence("It lets a rival finish first, after {}.", review.reply[0])};
  }
  if (review.best.score.mate_plies.value_or(0) > 0)
    return {"misses-win", sentence("It misses a sure win with {}.", key)};
  const FirstRound played = first_round(game, review, review.played_line());
  const FirstRound better = first_round(game, review, review.best_line);
  const int given = review.best_line.size() > 1 && played.rival_rows >= 4 ? played.rival_rows - better.rival_rows : 0;
  const int missed = better.own_rows - played.own_rows;
  if (given >= 2 && given > missed) {
    return {"allows-hop",
            sentence("It lets army {} hop {} rows with {}.", played.rival, played.rival_rows, played.rival_move)};
  }
  if (missed >= 2 && better.own_rows >= 2) {
    return {"misses-hop", sentence("It misses a hop of {} rows with {}.", better.own_rows, key)};
  }
  if (played.own_rows <= 0 && missed > 0) return {"gains-nothing", sentence("It gains no ground, as {} would.", key)};
  if (better.moves_last_man && !played.moves_last_man) {
    return {"leaves-last-man", sentence("It leaves the last man behind, which {} brings up.", key)};
  }
  return {"worsens-position", sentence("It makes the way to the goal slower than {} does.", key)};
}

}  // namespace yueqi::review

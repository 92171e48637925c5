// Judging each move of a game's main line.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "engine/base/sentence.h"
#include "protocol/api/player.h"
#include "vault/records/record.h"

namespace yueqi::review {

enum class Mark : std::uint8_t { none, inaccuracy, mistake, blunder };

struct MarkWords {
  std::string_view name;  // in English
  std::string_view sign;
  int nag;
};
constexpr MarkWords words_of(Mark mark) {
  constexpr std::array<MarkWords, 4> words{
      {{"", "", 0}, {marked("Inaccuracy"), "?!", 6}, {marked("Mistake"), "?", 2}, {marked("Blunder"), "??", 4}}};
  return words[static_cast<int>(mark)];
}

// Scores are for Red throughout.
struct MoveReview {
  xiangqi::Position before;
  xiangqi::Move move{};
  int number = 1;  // of the round
  Score best_score;
  std::vector<xiangqi::Move> best_line;
  Score score;      // after the move
  double loss = 0;  // of the mover's expected share of the point
  Mark mark = Mark::none;
  std::vector<xiangqi::Move> reply;  // to a marked move: the best play after it
  int depth = 0;                     // of the search for the best move

  xiangqi::Side mover() const { return before.side_to_move(); }
};

// The share of the point that a score is worth in that position by the engine's win/draw/loss model, from 0 to 1.
double expectation(const Score& score, const xiangqi::Position& position);

// From the mover's scores with the best move and with the one played.
Mark mark_for(const Score& best, const Score& played, const xiangqi::Position& position);

// The score as the other side sees it, if `side` is Black.
Score seen_by(xiangqi::Side side, Score score);

// The moves must be legal.
std::vector<xiangqi::Move> parsed_line(std::span<const std::string> moves);

// Judges up to `count` moves of the main line, after the `first` ones. On an interrupt, returns those judged so far.
std::vector<MoveReview> review_game(const vault::Record& record, Player& player, const Limits& limits,
                                    std::size_t first = 0, std::size_t count = vault::Record::max_plies);

}  // namespace yueqi::review

// Judging each move of a game's main line.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "engine/base/sentence.h"
#include "protocol/api/player.h"
#include "tools/review/subject.h"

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

// What a search expects of a move.
struct Outlook {
  Score score;                 // for the mover
  std::vector<double> shares;  // by seat, from 0 to 1: of the point in xiangqi, and in checkers the chance to win
};

struct MoveReview {
  std::string fen;  // before the move
  std::string move;
  int seat = 0;
  int number = 1;  // of the round
  Outlook best;
  std::vector<std::string> best_line;
  Outlook played;
  double loss = 0;  // of the mover's share
  Mark mark = Mark::none;
  std::vector<std::string> reply;  // to a marked move: the best play after it
  int depth = 0;                   // of the search for the best move

  // The move and its reply.
  std::vector<std::string> played_line() const;
};

// The share of the point that a score is worth in that position by the engine's win/draw/loss model, from 0 to 1.
double expectation(const Score& score, const xiangqi::Position& position);
// From the mover's scores with the best move and with the one played.
Mark mark_for(const Score& best, const Score& played, const xiangqi::Position& position);

// The moves must be legal.
std::vector<xiangqi::Move> parsed_line(std::span<const std::string> moves);

// Judges up to `count` moves of the main line, after the `first` ones. On an interrupt, returns those judged so far.
std::vector<MoveReview> review_game(const Subject& game, Player& player, const Limits& limits, std::size_t first = 0,
                                    std::size_t count = vault::Record::max_plies);

}  // namespace yueqi::review

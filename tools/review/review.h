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
  std::vector<std::string> reply;  // the best play after it; of the last move, only if it is marked
  int depth = 0;                   // of the search for the best move

  // The move and its reply.
  std::vector<std::string> played_line() const;
};

// The share of the point that a score is worth in that position by the engine's win/draw/loss model, from 0 to 1.
double expectation(const Score& score, const xiangqi::Position& position);
// From the mover's scores with the best move and with the one played.
Mark mark_for(const Score& best, const Score& played, const xiangqi::Position& position);

// Sets its loss and its mark from its two outlooks.
void set_mark(MoveReview& review, const Subject& game);
Outlook outlook_of(const Line& line, const Subject& game, const MoveReview& review);

constexpr std::size_t longest_better_line = 10;
std::vector<std::string> shown_line(std::span<const std::string> moves);
// The line's moves. A search that a limit or a table cut short may leave its move without an answer, and this finds
// one.
std::vector<std::string> with_answer(const Line& line, const Referee& position, Player& player, Limits limits);
// About so many times the effort, which is 2 or 4.
Limits closer_look(Limits limits, int times);

// The moves must be legal.
std::vector<xiangqi::Move> parsed_line(std::span<const std::string> moves);

// Judges up to `count` moves of the main line, after the `first` ones. On an interrupt, returns those judged so far.
std::vector<MoveReview> review_game(const Subject& game, Player& player, const Limits& limits, std::size_t first = 0,
                                    std::size_t count = vault::Record::max_plies);
// Goes back through the reviews of a game's first moves, and gives each move the score of the position that it leads
// to. The score thus changes only by what a move loses. Where two neighbouring searches differ, it searches again.
void reconcile(std::span<MoveReview> reviews, const Subject& game, Player& player, const Limits& limits);

}  // namespace yueqi::review

// Positions of a xiangqi game in which exactly one move wins or saves it.
#pragma once

#include <optional>
#include <string>
#include <unordered_set>

#include "tools/review/review.h"

namespace yueqi::review {

enum class Goal : std::uint8_t { win, save };

// From the mover's shares of the point with the best move and with the next best.
std::optional<Goal> goal_of(double best, double second);

struct Puzzle {
  std::string fen;
  Goal goal = Goal::win;
  std::vector<xiangqi::Move> solution;  // each of the solver's moves is the only one, and it ends with such a move
  std::vector<xiangqi::Move> sequel;
  xiangqi::Move played{};
};

// `reviews` are those of the main line's moves after the `first` ones.
std::vector<Puzzle> find_puzzles(const vault::Record& record, std::size_t first, std::span<const MoveReview> reviews,
                                 Player& player, const Limits& limits);

// A PGN game for each puzzle.
class PuzzleFile {
 public:
  // Whether the file that starts so is one of these.
  static bool is_one(std::string_view head);

  explicit PuzzleFile(vault::Notation notation) : notation_(notation) {}

  // Leaves out a position that an earlier puzzle or its solution has asked about.
  void add(const Puzzle& puzzle, const vault::Record& source);
  int size() const { return size_; }
  const std::string& text() const { return text_; }

 private:
  vault::Notation notation_;
  std::unordered_set<std::uint64_t> asked_;
  std::string text_;
  int size_ = 0;
};

}  // namespace yueqi::review

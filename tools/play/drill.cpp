#include "tools/play/drill.h"

#include <algorithm>
#include <ostream>

#include "engine/base/text.h"
#include "engine/xiangqi/board/fen.h"
#include "engine/xiangqi/board/move_text.h"
#include "tools/play/chinese_words.h"

namespace yueqi::play {

Drill::Drill(GameSession& session, std::vector<Puzzle> puzzles)
    : session_(session), puzzles_(std::move(puzzles)), marks_(puzzles_.size()) {
  commands_.add("hint", sentence("name the piece to move"), [this] { hint(); });
  commands_.add("solution", sentence("give up, and see the answer"), [this] { finish(Mark::missed); });
  commands_.add("skip|next", sentence("leave this puzzle for later"), [this] { go_on(); });
  commands_.add("goto N", sentence("go to that puzzle"), [this](std::string_view number) {
    pose(parse_in_range(plain_word(number), 1, static_cast<int>(puzzles_.size()), marked("the puzzle's number")) - 1);
  });
  commands_.add("tally", sentence("how many are solved"), [this] { say_tally(); });
  commands_.add("fen", sentence("show the position's FEN"),
                [this] { session_.say(session_.move_history().referee().fen()); });
  session_.add_display_commands(commands_);
  commands_.add("help|?", sentence("this list"), [this] { session_.show_help(commands_); });
  commands_.add("quit|exit", sentence("leave the program"), [this] { has_quit_ = true; });
  pose(0);
}

void Drill::pose(std::size_t at) {
  const Puzzle& puzzle = puzzles_[at_ = at];
  session_.open({Record(puzzle.variant, {puzzle.solution.fen, {}}, puzzle.rules)});
  const Referee& referee = session_.move_history().referee();
  std::vector<bool> people(referee.seat_count());
  people[referee.seat_to_move()] = true;
  session_.seat(with_people({}, people));
  session_.face_person();
  const Sentence place = sentence("Puzzle {} of {}", at + 1, puzzles_.size());
  session_.out() << '\n';
  session_.say(puzzle.title.empty() ? place : sentence("{}: {}", place, puzzle.title), terminal::ink::bold);
  session_.show();
  session_.say(puzzle.goal == Puzzle::Goal::win    ? sentence("Find the move that wins.")
               : puzzle.goal == Puzzle::Goal::save ? sentence("Find the move that saves the game.")
                                                   : sentence("Find the best move."));
}

void Drill::enter(std::string_view line) {
  if (commands_.run(line)) return;
  if (const std::optional<std::string> move = session_.read_move(trim(line))) try_move(*move);
}

void Drill::try_move(const std::string& move) {
  const Puzzle& puzzle = puzzles_[at_];
  MoveHistory& board = session_.move_history();
  const std::vector<std::string>& line = puzzle.solution.moves;
  const Verdict verdict = referee_at(puzzle.variant, {board.referee().fen(), {move}}, puzzle.rules)->verdict();
  const bool wins_at_once = verdict.over && verdict.winner == board.referee().seat_to_move();
  if (move != line[board.step()] && !wins_at_once) {
    if (is_open(at_)) marks_[at_] = Mark::helped;
    return session_.say(
        sentence("{} is not the move. Try again, or ask for a `hint` or the `solution`.", session_.move_text(move)),
        terminal::ink::bad);
  }
  session_.say(sentence("{} is right.", session_.move_text(move)), terminal::ink::good);
  if (puzzle.asks_every_move && !wins_at_once && board.step() + board.referee().seat_count() < std::ssize(line)) {
    for (board.play(move); !session_.person_to_move(); board.play(line[board.step()])) {
      session_.say(sentence("The answer is {}.", session_.move_text(line[board.step()])));
    }
    session_.show();
    return session_.say(sentence("Find the next move."));
  }
  finish(marks_[at_] == Mark::untried ? Mark::solved : Mark::solved_with_help);
}

void Drill::hint() {
  const Puzzle& puzzle = puzzles_[at_];
  const std::string point = puzzle.solution.moves[session_.move_history().step()].substr(0, 2);
  if (is_open(at_)) marks_[at_] = Mark::helped;
  const auto square = xiangqi::parse_square(point);
  if (!puzzle.variant.is_xiangqi() || !square) return session_.say(sentence("Hint: move the man on {}.", point));
  const xiangqi::Position position = xiangqi::parse_fen(session_.move_history().referee().fen()).position;
  session_.say(
      sentence("Hint: move the {} on {}.", piece_name(position.side_to_move(), kind_of(position.at(*square))), point));
}

void Drill::finish(Mark mark) {
  const Puzzle& puzzle = puzzles_[at_];
  session_.say(sentence("Solution: {}", join(terminal::write_moves(puzzle.variant, puzzle.solution.fen,
                                                                   puzzle.solution.moves, session_.notation()))));
  for (const std::string& comment : {puzzle.comment, puzzle.sequel}) {
    if (!comment.empty()) session_.say(sentence("Comment: {}", comment));
  }
  if (is_open(at_)) marks_[at_] = mark;
  go_on();
}

// To the next open puzzle, round the end of the file to those that were skipped.
void Drill::go_on() {
  for (std::size_t ahead = 1; ahead <= puzzles_.size(); ++ahead) {
    if (const std::size_t at = (at_ + ahead) % puzzles_.size(); is_open(at)) return pose(at);
  }
  has_quit_ = true;
}

void Drill::say_tally() const {
  const auto count = [this](Mark mark) { return std::ranges::count(marks_, mark); };
  session_.say(
      sentence("Solved {} of {}: {} at the first try, {} after a hint or a wrong move. Given up: {}. Left: {}.",
               count(Mark::solved) + count(Mark::solved_with_help), marks_.size(), count(Mark::solved),
               count(Mark::solved_with_help), count(Mark::missed), count(Mark::untried) + count(Mark::helped)),
      terminal::ink::bold);
  std::vector<std::string> again;
  for (std::size_t at = 0; at < marks_.size(); ++at) {
    if (marks_[at] > Mark::solved) again.push_back(std::to_string(at + 1));
  }
  if (!again.empty()) session_.say(sentence("Worth another look: {}", join(again)));
}

}  // namespace yueqi::play

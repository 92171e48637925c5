// Comments, and variations that are tried on the board.
#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "tools/console/printable.h"
#include "tools/play/chinese_words.h"
#include "tools/play/game_session.h"

namespace yueqi::play {

// Not the line that is on the board.
std::vector<std::vector<std::string>> GameSession::variations() const {
  auto lines = notes_->lines_from(move_history_.position().moves);
  const int step = move_history_.step();
  if (step < move_history_.length())
    std::erase_if(lines, [&](const auto& line) { return line[0] == move_history_.whole_line().moves[step]; });
  return lines;
}

void GameSession::show_notes() const {
  if (notes_->empty()) return;
  const std::string comment = notes_->comment(move_history_.position().moves);
  for (const std::string_view line : split(comment, '\n')) {
    if (!trim(line).empty()) say(sentence("Comment: {}", line));
  }
  constexpr std::size_t most_shown = 8;
  int number = 0;
  for (const std::vector<std::string>& line : variations()) {
    const auto shown = std::span(line).first(std::min(line.size(), most_shown));
    const auto moves = terminal::write_moves(move_history_.variant(), move_history_.referee().fen(), shown, notation_);
    say(sentence("Variation {}: {}", ++number, join(moves) + (line.size() > most_shown ? " ..." : "")));
  }
}

void GameSession::comment(std::string_view text) {
  const std::vector<std::string> place = move_history_.position().moves;
  if (!text.empty()) {
    notes_->add_comment(place, printable(text));
    changed();
  }
  if (notes_->comment(place).empty()) say(sentence("There is no comment here."));
  show_notes();
}

void GameSession::remove_comment() {
  const std::vector<std::string> place = move_history_.position().moves;
  if (notes_->comment(place).empty()) fail("there is no comment here");
  notes_->remove_comment(place);
  notes_->trim_along(game().saved().game.moves);
  changed();
  say(sentence("The comment is removed."));
}

// Puts the board after these moves, on the line that the notes go on with.
void GameSession::follow(PositionText line) {
  const int step = static_cast<int>(line.moves.size());
  const auto onward = notes_->lines_from(line.moves);
  if (!onward.empty()) line.moves.insert(line.moves.end(), onward[0].begin(), onward[0].end());
  MoveHistory followed({move_history_.variant(), line, move_history_.rules()});
  followed.go_to(step);
  if (!game_aside_) game_aside_ = std::move(move_history_);
  move_history_ = std::move(followed);
  picker_.drop();
}

void GameSession::add_variation(const PositionText& line) {
  if (std::ssize(line.moves) > vault::Record::max_plies)
    fail("a game can have at most {} moves", vault::Record::max_plies);
  notes_->add_line(line.moves);
  follow(line);
}

void GameSession::enter_variation(std::string_view argument) {
  if (game().length() == 0) fail("a variation needs a game with a move");
  PositionText line = move_history_.position();
  const std::string word = plain_word(argument);
  if (word.empty()) {
    follow(line);
  } else if (word.size() <= 2 && parse_integer(word)) {
    const auto lines = variations();
    if (lines.empty()) fail("no variation starts here");
    line.moves.push_back(
        lines[parse_in_range(word, 1, static_cast<int>(lines.size()), marked("the variation's number")) - 1][0]);
    follow(line);
  } else {
    const Variant& variant = move_history_.variant();
    const auto referee = make_referee(variant, move_history_.rules());
    const std::string text = formatted("{} moves {}", move_history_.referee().fen(), argument);
    for (std::string& move : terminal::read_position(*referee, text, variant, notation_).moves)
      line.moves.push_back(std::move(move));
    add_variation(line);
    changed();
  }
  protect_file();
  show();
}

void GameSession::cut_variation() {
  PositionText line = move_history_.position();
  const std::vector<std::string> played = game().saved().game.moves;
  if (std::ranges::mismatch(line.moves, played).in1 == line.moves.end())
    fail("this position belongs to the game itself");
  notes_->cut(line.moves);
  notes_->trim_along(played);
  line.moves.pop_back();
  follow(line);
  changed();
  show();
}

void GameSession::leave_variation() {
  if (!game_aside_) return;
  move_history_ = std::move(*game_aside_);
  game_aside_.reset();
  picker_.drop();
}

}  // namespace yueqi::play

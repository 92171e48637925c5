// Comments, and variations that are tried on the board.
#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "tools/console/language.h"
#include "tools/console/printable.h"
#include "tools/play/chinese_words.h"
#include "tools/play/game_session.h"

namespace yueqi::play {
namespace {

// Each line that leads on from the place, to its end.
std::vector<std::vector<std::string>> lines_from(const Record& notes, Record::Line place) {
  std::vector<std::vector<std::string>> lines;
  const auto id = notes.find(place);
  if (!id) return lines;
  for (const Record::NodeId first : notes.children(*id)) {
    lines.emplace_back();
    for (const Record::NodeId next : notes.nodes_from(first)) lines.back().push_back(notes.move_text(next));
  }
  return lines;
}

}  // namespace

// Not the line that is on the board.
std::vector<std::vector<std::string>> GameSession::variations() const {
  auto lines = lines_from(notes_, move_history_.position().moves);
  const int step = move_history_.step();
  if (step < move_history_.length())
    std::erase_if(lines, [&](const auto& line) { return line[0] == move_history_.whole_line().moves[step]; });
  return lines;
}

std::string GameSession::notes_text() const {
  std::string text;
  const std::string comment = comment_at(notes_, move_history_.position().moves);
  for (const std::string_view part : split(comment, '\n')) {
    if (!trim(part).empty()) text += as_line(tr("Comment: {}", part));
  }
  constexpr std::size_t most_shown = 8;
  int number = 0;
  for (const std::vector<std::string>& variation : variations()) {
    const auto shown = std::span(variation).first(std::min(variation.size(), most_shown));
    const auto moves = terminal::write_moves(move_history_.variant(), move_history_.referee().fen(), shown, notation_);
    text += as_line(tr("Variation {}: {}", ++number, join(moves) + (variation.size() > most_shown ? " ..." : "")));
  }
  return text;
}

void GameSession::show_notes() const {
  if (screen_.is_fixed()) return show();
  out() << notes_text() << std::flush;
}

void GameSession::comment(std::string_view text) {
  const std::vector<std::string> place = move_history_.position().moves;
  if (!text.empty()) {
    notes_.add_comment(notes_.reach(place), printable(text));
    changed();
  }
  if (comment_at(notes_, place).empty()) say(sentence("There is no comment here."));
  show_notes();
}

void GameSession::remove_comment() {
  const std::vector<std::string> place = move_history_.position().moves;
  if (comment_at(notes_, place).empty()) fail("there is no comment here");
  Record::Notes& notes = notes_.notes(notes_.reach(place));
  notes.comment = notes.preface = "";
  trim_notes();
  changed();
  say(sentence("The comment is removed."));
  if (screen_.is_fixed()) show();
}

// Forgets the moves of the game that no longer lead to a note or a variation.
void GameSession::trim_notes() {
  Record::NodeId id = Record::root;
  for (const std::string& move : game().played().moves) {
    const auto next = notes_.child(id, move);
    if (!next) break;
    id = *next;
  }
  // The last of them must have no child, and those before it no other.
  Record::NodeId bare = Record::root;
  for (;
       id != Record::root && notes_.notes(id).empty() && notes_.children(id).size() == (bare == Record::root ? 0U : 1U);
       id = notes_.node(id).parent)
    bare = id;
  if (bare != Record::root) notes_.cut(bare);
}

// Puts the board after these moves, on the line that the notes go on with.
void GameSession::follow(PositionText line) {
  const int step = static_cast<int>(line.moves.size());
  const auto onward = lines_from(notes_, line.moves);
  if (!onward.empty()) line.moves.insert(line.moves.end(), onward[0].begin(), onward[0].end());
  MoveHistory followed(Record(move_history_.variant(), line, move_history_.rules()));
  followed.go_to(step);
  if (!game_aside_) game_aside_ = std::move(move_history_);
  move_history_ = std::move(followed);
  picker_.drop();
}

void GameSession::add_variation(const PositionText& line) {
  if (std::ssize(line.moves) > vault::Record::max_plies)
    fail("a game can have at most {} moves", vault::Record::max_plies);
  notes_.reach(line.moves);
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
  const std::vector<std::string> played = game().played().moves;
  if (std::ranges::mismatch(line.moves, played).in1 == line.moves.end())
    fail("this position belongs to the game itself");
  notes_.cut(notes_.reach(line.moves));
  trim_notes();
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

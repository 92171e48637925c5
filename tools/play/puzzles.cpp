#include "tools/play/puzzles.h"

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/xiangqi/board/move_text.h"
#include "tools/play/saved_game.h"
#include "vault/records/main_line.h"
#include "vault/records/read.h"

namespace yueqi::play {
namespace {

constexpr int newest_puzzle_format = 1;

// Takes what the tags say. Throws Error if the game is no puzzle.
Puzzle completed(Puzzle puzzle, const vault::Record& record) {
  const std::string_view format = record.tag("YueqiPuzzle");
  if (!format.empty() && parse_integer(format) != newest_puzzle_format)
    fail("it was saved in format {}, and this release reads formats up to {}", quote(format), newest_puzzle_format);
  if (puzzle.solution.moves.empty()) fail("it has no moves");
  const std::string goal = lower_case(trim(record.tag("Goal")));
  puzzle.goal = goal == "win" ? Puzzle::Goal::win : goal == "save" ? Puzzle::Goal::save : Puzzle::Goal::unstated;
  const auto is_named = [&](const char* side) { return !record.tag(side).empty() && record.tag(side) != "?"; };
  puzzle.title = record.tag("Title");
  if (puzzle.title.empty() && is_named("Red") && is_named("Black"))
    puzzle.title = formatted("{} - {}", record.tag("Red"), record.tag("Black"));
  return puzzle;
}

Puzzle puzzle_of(const vault::Reading& reading) {
  if (!reading.record) throw Error(reading.sentences.error);
  const vault::Record& record = *reading.record;
  Puzzle puzzle{.solution = {xiangqi::Game(record.start()).fen(), {}}};
  for (const xiangqi::Move move : record.main_line()) puzzle.solution.moves.push_back(to_text(move));
  puzzle.comment = record.notes(record.node(vault::Record::root).next).comment;
  return completed(std::move(puzzle), record);
}

}  // namespace

std::vector<Puzzle> read_puzzles(std::string_view bytes, std::string_view encoding,
                                 const std::function<void(const Sentence&)>& warn) {
  if (vault::is_checkers_record(bytes)) {
    const SavedGame game = parse_saved_game(bytes, encoding);
    for (const Sentence& warning : game.warnings) warn(warning);
    return {completed({.variant = game.variant, .solution = game.game}, game.source->header)};
  }
  std::vector<Puzzle> puzzles;
  const auto take = [&](const vault::Reading& reading) {
    if (!reading.note.empty()) warn(reading.sentences.note);
    for (const Sentence& warning : reading.sentences.warnings) warn(sentence("game {}: {}", reading.number, warning));
    try {
      puzzles.push_back(puzzle_of(reading));
    } catch (const Error& error) {
      warn(sentence("game {} is left out: {}", reading.number, error.what()));
    }
  };
  vault::read_records(bytes, take, encoding);
  if (puzzles.empty()) fail("no game in it can be drilled");
  return puzzles;
}

}  // namespace yueqi::play

#include "tools/play/puzzles.h"

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "tools/play/repertoire_drills.h"
#include "tools/play/saved_game.h"
#include "vault/records/record_rules.h"

namespace yueqi::play {
namespace {

constexpr int newest_puzzle_format = 1;

// Throws Error if the game is no puzzle.
Puzzle puzzle_of(vault::Reading& reading) {
  if (!reading.record) throw Error(reading.error);
  const Record record = reading.record->joined();
  Puzzle puzzle{record.variant(), record.rules, reading.record->line()};
  const std::string_view format = record.tag(vault::puzzle_format_tag);
  if (!format.empty() && parse_integer(format) != newest_puzzle_format)
    fail("it was saved in format {}, and this release reads formats up to {}", quote(format), newest_puzzle_format);
  if (puzzle.solution.moves.empty()) fail("it has no moves");
  puzzle.asks_every_move = !format.empty();
  puzzle.comment = comment_at(record, std::span(puzzle.solution.moves).first(1));
  if (puzzle.asks_every_move && puzzle.solution.moves.size() > 1)
    puzzle.sequel = comment_at(record, puzzle.solution.moves);
  const std::string goal = lower_case(trim(record.tag("Goal")));
  puzzle.goal = goal == "win" ? Puzzle::Goal::win : goal == "save" ? Puzzle::Goal::save : Puzzle::Goal::unstated;
  const auto is_named = [&](const char* side) { return !record.tag(side).empty() && record.tag(side) != "?"; };
  puzzle.title = record.tag("Title");
  if (puzzle.title.empty() && is_named("Red") && is_named("Black"))
    puzzle.title = formatted("{} - {}", record.tag("Red"), record.tag("Black"));
  return puzzle;
}

}  // namespace

std::vector<Puzzle> read_puzzles(std::string_view bytes, std::string_view encoding,
                                 const std::function<void(const Sentence&)>& warn) {
  std::vector<Puzzle> puzzles;
  const auto take = [&](vault::Reading& reading) {
    if (!reading.note.empty()) warn(reading.note);
    for (const Sentence& warning : reading.all_warnings()) warn(sentence("game {}: {}", reading.number, warning));
    try {
      if (reading.record && !reading.record->tag(vault::repertoire_tag).empty())
        return add_repertoire_drills(*reading.record, puzzles);
      puzzles.push_back(puzzle_of(reading));
    } catch (const Error& error) {
      warn(sentence("game {} is left out: {}", reading.number, error));
    }
  };
  vault::read_games(bytes, take, encoding);
  if (puzzles.empty()) fail("no game in it can be drilled");
  return puzzles;
}

}  // namespace yueqi::play

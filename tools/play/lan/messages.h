// What the host's table and a player's end tell each other, a line at a time. Only the table decides, so messages that
// cross cannot make the ends disagree. The host's own player is an end like any other.
//
// An end asks, and reads no further input until `done`:
//
//   move STEP MOVE
//   offer undo|draw|new
//   accept NUMBER, decline NUMBER     of the offer
//   resign [SEAT], name TEXT          as typed
//   level TEXT, start                 the host's end alone
//   bye                               which gets no answer
//
// The table tells:
//
//   game VARIANT|FEN|MOVES|RULE|OPTIONS   on joining, and for a new game
//   move STEP MOVE                        without the passes of armies that are out, which follow from it
//   undo STEP, drawn, resigned SEAT [WINNER]
//   table STARTED,OFFER,AWAITS_OTHERS, and for each seat KIND,LEVEL,RESIGNED_AT,NAME   after every change
//   note TEXT, error TEXT                 in the language of that end
//   done, bye
//
// Both send `ping` every second.
#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "tools/play/move_history.h"
#include "tools/play/seats.h"

namespace yueqi::play {

// The table as one end sees it.
struct TableView {
  bool has_started = false;
  int offer = 0;               // the number of the one that is open
  bool awaits_others = false;  // that offer is not for this end to answer
  Seating seating{};
};

// A message's first word, and the rest.
std::pair<std::string_view, std::string_view> verb_and_rest(std::string_view message);

// The parsers take what follows the first word, and throw Error.
std::string game_message(const MoveHistory& game);
Record parse_game_message(std::string_view text);
std::string table_message(const TableView& view);
TableView parse_table_message(std::string_view text, int seat_count);

}  // namespace yueqi::play

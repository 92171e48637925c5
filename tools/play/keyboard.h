#pragma once

#include "engine/base/error.h"
#include "tools/console/line_reader.h"
#include "tools/play/game_session.h"
#include "vault/records/encoding.h"

namespace yueqi::play {

// Where the typing comes from.
struct Keyboard {
  terminal::LineReader& lines;
  bool is_live = false;                  // a person is there to see a prompt
  TerminalSize (*terminal)() = nullptr;  // set if that person's screen can keep the board in place
};

inline void prompt(const GameSession& session, Keyboard keyboard, std::string_view text) {
  if (keyboard.is_live) session.screen().prompt(text);
  if (!keyboard.is_live) session.out() << std::flush;
}

inline void fix_board(const GameSession& session, Keyboard keyboard) { session.screen().fix_board(keyboard.terminal); }

template <typename Game>
void enter_line(Game& game, const GameSession& session, const std::string& line) {
  session.screen().line_entered();
  try {
    terminal::check_line_length(line);
    // --encoding may be meant for a record alone, so UTF-8 comes first.
    game.enter(vault::decode_text(line, vault::is_utf8(line) ? "" : session.encoding()));
  } catch (const Error& error) {
    session.say(sentence("Error: {}", error), terminal::ink::bad);
  }
}

}  // namespace yueqi::play

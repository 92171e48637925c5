#pragma once

#include "engine/base/error.h"
#include "tools/console/line_reader.h"
#include "tools/play/game_session.h"
#include "vault/records/encoding.h"

namespace yueqi::play {

// Where the typing comes from.
struct Keyboard {
  terminal::LineReader& lines;
  bool is_live = false;  // a person is there to see a prompt
};

inline void prompt(const GameSession& session, Keyboard keyboard, std::string_view text) {
  session.out() << (keyboard.is_live ? text : "") << std::flush;
}

template <typename Game>
void enter_line(Game& game, const GameSession& session, const std::string& line) {
  try {
    terminal::check_line_length(line);
    // --encoding may be meant for a record alone, so UTF-8 comes first.
    game.enter(vault::decode_text(line, vault::is_utf8(line) ? "" : session.encoding()));
  } catch (const Error& error) {
    session.say(sentence("Error: {}", error), terminal::ink::bad);
  }
}

}  // namespace yueqi::play

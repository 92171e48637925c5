#pragma once

#include "engine/core/error.h"
#include "tools/play/desk.h"
#include "tools/terminal/line_reader.h"

namespace yueqi::play {

// Where the typing comes from.
struct Keyboard {
  terminal::LineReader& lines;
  bool is_live = false;  // a person is there to see a prompt
};

inline void prompt(const Desk& desk, Keyboard keyboard, std::string_view text) {
  desk.out() << (keyboard.is_live ? text : "") << std::flush;
}

template <typename Game>
void enter_line(Game& game, const Desk& desk, const std::string& line) {
  try {
    terminal::check_line_length(line);
    game.enter(line);
  } catch (const Error& error) {
    desk.say(formatted("Error: {}", error.what()), terminal::ink::bad);
  }
}

}  // namespace yueqi::play

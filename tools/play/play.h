// `yueqi play`.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "tools/console/line_reader.h"
#include "tools/play/keyboard.h"
#include "tools/play/lan/lobby.h"
#include "tools/play/local_game.h"

namespace yueqi::play {

struct PlayOptions {
  std::string variant;  // empty: a loaded game's own, or else xiangqi
  std::string fen;
  std::string load;
  bool resume = false;
  LocalGame::Options local;

  std::optional<int> host_port;
  std::string bind;
  std::string join;
  std::string code;

  std::string notation;  // empty: Chinese where the board or the language is, else ICCS
  bool ascii = false;
  std::string encoding;  // of record files; empty: detected

  std::string handicap;      // as handicap_fen() takes it
  std::string puzzles;       // a file to drill, in place of a game
  RuleSettings house_rules;  // for a new game of checkers, or a record that states none
};

// Returns at `quit`, at the end of the input or on an interrupt. Throws Error for a bad option or a failed link.
// Either way the game has been saved.
void run_play(const PlayOptions& options, GameSession& session, Keyboard keyboard);
// The same on the standard streams.
void run_play(const PlayOptions& options);

}  // namespace yueqi::play

#include "tools/play/play.h"

#include <algorithm>
#include <iostream>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "tools/console/console.h"
#include "tools/console/printable.h"
#include "tools/play/lan/lan_play.h"
#include "tools/play/seats.h"

namespace yueqi::play {
namespace {

using namespace terminal;

FoundGame first_game(const PlayOptions& options, const GameSession& desk) {
  const Variant variant = parse_variant(options.variant.empty() ? "xiangqi" : options.variant);
  if (!options.resume && options.load.empty())
    return {{variant, read_position(variant, *make_referee(variant), options.fen)}};
  FoundGame found = options.resume ? find_unfinished_game(desk.history()) : find_game(desk, options.load);
  if (!options.variant.empty() && found.game.variant.game != variant.game) {
    fail("the game to load is {}, not {}", found.game.variant.game, variant.game);
  }
  return found;
}

void play_locally(const PlayOptions& options, GameSession& desk, Keyboard keyboard) {
  const FoundGame found = first_game(options, desk);
  if (!options.local.people.empty()) parse_people(options.local.people, MoveHistory(found.game).referee());
  desk.say("`help` lists the commands.", ink::faint);
  LocalGame game(desk, options.local, found);
  while (!game.has_quit() && !interrupted()) {
    prompt(desk, keyboard, game.prompt());
    const std::optional<std::string> line = keyboard.lines.next();
    if (!line) return prompt(desk, keyboard, "\n");
    enter_line(game, desk, *line);
  }
}

}  // namespace

void run_play(const PlayOptions& options, GameSession& desk, Keyboard keyboard) {
  try {
    if (options.host_port) {
      host_game(options, first_game(options, desk), desk, keyboard);
    } else if (!options.join.empty()) {
      join_game(options, desk, keyboard);
    } else {
      play_locally(options, desk, keyboard);
    }
  } catch (const Error& error) {
    desk.close();
    throw Error(printable(error.what()));
  }
  desk.close();
}

void run_play(const PlayOptions& options) {
  const Style style = Style::detect(options.ascii);
  const Notation usual = style.rich ? Notation::chinese : Notation::iccs;
  GameSession desk(History(default_history_folder()), style,
                   options.notation.empty() ? usual : vault::parse_notation(options.notation), std::cout);
  LineReader lines;
  run_play(options, desk, {lines, is_terminal(Stream::input)});
}

}  // namespace yueqi::play

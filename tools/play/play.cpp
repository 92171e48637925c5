#include "tools/play/play.h"

#include <algorithm>
#include <iostream>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "tools/console/console.h"
#include "tools/console/printable.h"
#include "tools/play/lan/lan_play.h"
#include "tools/play/seats.h"
#include "vault/records/encoding.h"

namespace yueqi::play {
namespace {

FoundGame first_game(const PlayOptions& options, const GameSession& session) {
  const Variant variant = options.variant.empty() ? Variant{} : parse_variant(options.variant);
  if (!options.resume && options.load.empty())
    return {{variant, terminal::read_position(*make_referee(variant), options.fen, variant, session.notation())}};
  FoundGame found = options.resume ? find_unfinished_game(session) : find_game(session, options.load);
  if (!options.variant.empty() && found.game.variant.game != variant.game) {
    fail("the game to load is {}, not {}", found.game.variant.game, variant.game);
  }
  return found;
}

void play_locally(const PlayOptions& options, GameSession& session, Keyboard keyboard) {
  const FoundGame found = first_game(options, session);
  if (!options.local.people.empty()) parse_people(options.local.people, MoveHistory(found.game).referee());
  session.say("`help` lists the commands.", terminal::ink::faint);
  LocalGame game(session, options.local, found);
  while (!game.has_quit() && !interrupted()) {
    prompt(session, keyboard, game.prompt());
    const std::optional<std::string> line = keyboard.lines.next();
    if (!line) return prompt(session, keyboard, "\n");
    enter_line(game, session, *line);
  }
}

}  // namespace

void run_play(const PlayOptions& options, GameSession& session, Keyboard keyboard) {
  vault::check_encoding(options.encoding);
  session.set_encoding(options.encoding);
  try {
    if (options.host_port) {
      host_game(options, first_game(options, session), session, keyboard);
    } else if (!options.join.empty()) {
      join_game(options, session, keyboard);
    } else {
      play_locally(options, session, keyboard);
    }
  } catch (const Error& error) {
    session.close();
    throw Error(printable(error.what()));
  }
  session.close();
}

void run_play(const PlayOptions& options) {
  using terminal::Notation;
  const auto style = terminal::Style::detect(options.ascii);
  const Notation usual = style.rich ? Notation::chinese : Notation::iccs;
  GameSession session(History(default_history_folder()), style,
                      options.notation.empty() ? usual : vault::parse_notation(options.notation), std::cout);
  terminal::LineReader lines;
  run_play(options, session, {lines, is_terminal(Stream::input)});
}

}  // namespace yueqi::play

#include "engine/base/text.h"
#include "tools/console/console.h"
#include "tools/console/language.h"
#include "tools/display/wording.h"
#include "tools/play/chinese_words.h"
#include "tools/play/lan/lan_play.h"
#include "tools/play/lan/peer.h"
#include "tools/play/seat_lists.h"

namespace yueqi::play {
namespace {

void hear_host(Peer& host, LanGame& game) {
  for (int heard = 0; heard < Peer::most_at_once && !game.has_ended(); ++heard) {
    const std::optional<std::string> message = host.receive();
    if (!message) break;
    try {
      game.receive(*message);
    } catch (const Error& error) {
      fail("bad message from the host: {}", error);
    }
  }
}

}  // namespace

void join_game(const PlayOptions& options, GameSession& session, Keyboard keyboard) {
  const Caller caller{language_of(Stream::output), plain_word(options.local.people), checked_name(options.local.names)};
  if (caller.side.size() > 5 || split_words(caller.side).size() > 1 || caller.side.find(',') != std::string::npos)
    fail("a guest takes one seat: red, black or an army's number");
  Address address = parse_address(options.join);
  if (!options.code.empty()) address.code = options.code;
  if (address.code.empty()) {
    prompt(session, keyboard, tr("Join code: "));
    address.code = trim(keyboard.lines.next().value_or(""));
    session.screen().line_entered();
  }
  if (address.code.empty()) fail("the host's join code is needed: give it with --code");
  Peer host(join_host(address, caller));
  fix_board(session, keyboard);
  LanGame game(
      session, [&](const std::string& message) { host.send(message); }, false);
  // An interrupt says no goodbye, so that the host expects this player back.
  try {
    while (!game.has_ended() && !interrupted()) {
      hear_host(host, game);
      serve_keyboard(game, session, keyboard);
    }
  } catch (const Error&) {
    session.say(sentence("While the host goes on, the same command gives you your seat back."));
    throw;
  }
}

}  // namespace yueqi::play

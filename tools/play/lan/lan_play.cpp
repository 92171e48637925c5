#include "tools/play/lan/lan_play.h"

#include <thread>

#include "engine/base/text.h"
#include "tools/console/console.h"
#include "tools/console/language.h"
#include "tools/play/lan/lan_game.h"
#include "tools/play/lan/lobby.h"
#include "tools/play/seats.h"
#include "vault/records/record_rules.h"

namespace yueqi::play {
namespace {

using SteadyClock = std::chrono::steady_clock;

constexpr Milliseconds tick{25};
constexpr std::chrono::seconds ping_interval{5};
constexpr std::chrono::seconds longest_silence{60};
constexpr std::size_t longest_message = std::size_t{128} << 10;

// Passes on all that has arrived, and returns whether anything did.
bool hear_peer(Link& link, LanGame& game, const GameSession& session, Keyboard keyboard) {
  constexpr int most_at_once = 100;  // so that a flood cannot shut out the keyboard
  int heard = 0;
  for (; heard < most_at_once && !game.has_ended(); ++heard) {
    const std::optional<std::string> message = link.receive(longest_message);
    if (!message) break;
    if (*message == "ping") continue;
    prompt(session, keyboard, "\n");
    try {
      game.receive(*message);
    } catch (const Error& error) {
      fail("bad message from the other player: {}", error);
    }
    if (!game.has_ended()) prompt(session, keyboard, "> ");
  }
  return heard > 0;
}

void play_over_link(Link& link, std::optional<int> host_seat, GameSession& session, Keyboard keyboard) {
  LanGame game(session, [&](const std::string& message) { link.send(message); });
  if (host_seat) game.start_as_host(*host_seat);
  if (host_seat) prompt(session, keyboard, "> ");
  auto heard_at = SteadyClock::now();
  auto pinged_at = heard_at;
  while (!game.has_ended()) {
    const auto now = SteadyClock::now();
    if (hear_peer(link, game, session, keyboard)) heard_at = now;
    if (now - heard_at > longest_silence)
      fail("the connection was lost: nothing heard for {} s", longest_silence.count());
    if (now - pinged_at > ping_interval) {
      link.send("ping");
      pinged_at = now;
    }
    const bool wants_line = game.has_started() && !game.is_waiting() && !game.has_ended();
    if (interrupted() || (wants_line && keyboard.lines.ended())) {
      game.leave();
    } else if (!wants_line) {
      std::this_thread::sleep_for(tick);
    } else if (const std::optional<std::string> line = keyboard.lines.take(tick)) {
      enter_line(game, session, *line);
      if (!game.has_ended()) prompt(session, keyboard, "> ");
    }
  }
}

// Other lines are left for the game, so that a script can be piped in ahead of it.
std::optional<Link> wait_for_guest(const PlayOptions& options, const GameSession& session, Keyboard keyboard) {
  const std::string code = options.code.empty() ? make_join_code() : options.code;
  Lobby lobby(options.bind, options.host_port.value_or(usual_port), code);
  const std::string host = options.bind.empty() ? own_host_name() : options.bind;
  session.say(sentence("Listening on port {}. Join code: {}", lobby.port(), code), terminal::ink::bold);
  session.say(sentence("The other player runs: yueqi play --join {}:{} --code {}",
                       host.find(':') == std::string::npos ? host : '[' + host + ']', lobby.port(), code));
  Commands leaving;
  leaving.add("quit|exit", {}, [] {});
  while (!interrupted() && !keyboard.lines.ended()) {
    if (auto link =
            lobby.admit([&](const Sentence& why) { session.say(sentence("A caller was turned away: {}", why)); }))
      return link;
    if (leaving.knows(keyboard.lines.peek(Milliseconds(0)).value_or(""))) break;
    if (keyboard.is_live && keyboard.lines.take(Milliseconds(0)))
      session.say(sentence("Still waiting for the other player; `quit` gives up."));
    std::this_thread::sleep_for(tick);
  }
  return std::nullopt;
}

}  // namespace

void host_game(const PlayOptions& options, const FoundGame& found, GameSession& session, Keyboard keyboard) {
  FoundGame hosted = found;
  vault::override_rules(hosted.record.rules, options.local.repetition, options.local.no_capture_ply_limit);
  session.open(hosted);
  const Referee& referee = session.move_history().referee();
  if (referee.seat_count() != 2)
    throw Error(plural(referee.seat_count(), "a LAN game is for two, and this one has {} seat",
                       "a LAN game is for two, and this one has {} seats"));
  const std::string_view people = found.record.tag(people_tag);
  const std::vector<bool> saved = parse_people(people.empty() ? "all" : people, referee);
  const int seat = !options.local.people.empty() ? parse_seat(options.local.people, referee) : saved[1] && !saved[0];
  if (std::optional<Link> link = wait_for_guest(options, session, keyboard))
    play_over_link(*link, seat, session, keyboard);
}

void join_game(const PlayOptions& options, GameSession& session, Keyboard keyboard) {
  Address address = parse_address(options.join);
  if (!options.code.empty()) address.code = options.code;
  if (address.code.empty()) {
    prompt(session, keyboard, tr("Join code: "));
    address.code = trim(keyboard.lines.next().value_or(""));
  }
  if (address.code.empty()) fail("the host's join code is needed: give it with --code");
  Link link = join_host(address);
  play_over_link(link, std::nullopt, session, keyboard);
}

}  // namespace yueqi::play

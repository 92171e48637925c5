#include "tools/play/play.h"

#include <algorithm>
#include <iostream>
#include <thread>

#include "engine/core/error.h"
#include "engine/core/text.h"
#include "tools/play/lan_game.h"
#include "tools/program/console.h"
#include "tools/program/printable.h"

namespace yueqi::play {
namespace {

using namespace terminal;
using SteadyClock = std::chrono::steady_clock;

constexpr Milliseconds tick{25};
constexpr std::chrono::seconds ping_interval{5};
constexpr std::chrono::seconds longest_silence{60};
constexpr std::size_t longest_message = std::size_t{128} << 10;

void prompt(const Desk& desk, Keyboard keyboard, std::string_view text) {
  desk.out() << (keyboard.is_live ? text : "") << std::flush;
}

template <typename Game>
void enter_line(Game& game, const Desk& desk, const std::string& line) {
  try {
    check_line_length(line);
    game.enter(line);
  } catch (const Error& error) {
    desk.say(formatted("Error: {}", error.what()), ink::bad);
  }
}

FoundGame first_game(const PlayOptions& options, const Desk& desk) {
  const Variant variant = parse_variant(options.variant.empty() ? "xiangqi" : options.variant);
  if (!options.resume && options.load.empty())
    return {{variant, read_position(variant, *make_referee(variant), options.fen)}};
  FoundGame found = options.resume ? find_unfinished_game(desk.history()) : find_game(desk, options.load);
  if (!options.variant.empty() && found.game.variant.game != variant.game) {
    fail("the game to load is {}, not {}", found.game.variant.game, variant.game);
  }
  return found;
}

void play_locally(const PlayOptions& options, Desk& desk, Keyboard keyboard) {
  const FoundGame found = first_game(options, desk);
  if (!options.local.people.empty()) parse_people(options.local.people, Sheet(found.game).referee());
  desk.say("`help` lists the commands.", ink::faint);
  LocalGame game(desk, options.local, found);
  while (!game.has_quit() && !interrupted()) {
    prompt(desk, keyboard, game.prompt());
    const std::optional<std::string> line = keyboard.lines.next();
    if (!line) return prompt(desk, keyboard, "\n");
    enter_line(game, desk, *line);
  }
}

// Passes on all that has arrived, and returns whether anything did.
bool hear_peer(Link& link, LanGame& game, const Desk& desk, Keyboard keyboard) {
  constexpr int most_at_once = 100;  // so that a flood cannot shut out the keyboard
  int heard = 0;
  for (; heard < most_at_once && !game.has_ended(); ++heard) {
    const std::optional<std::string> message = link.receive(longest_message);
    if (!message) break;
    if (*message == "ping") continue;
    prompt(desk, keyboard, "\n");
    try {
      game.receive(*message);
    } catch (const Error& error) {
      fail("bad message from the other player: {}", error.what());
    }
    if (!game.has_ended()) prompt(desk, keyboard, "> ");
  }
  return heard > 0;
}

void play_over_link(Link& link, std::optional<int> host_seat, Desk& desk, Keyboard keyboard) {
  LanGame game(desk, [&](const std::string& message) { link.send(message); });
  if (host_seat) game.start_as_host(*host_seat);
  if (host_seat) prompt(desk, keyboard, "> ");
  auto heard_at = SteadyClock::now();
  auto pinged_at = heard_at;
  while (!game.has_ended()) {
    const auto now = SteadyClock::now();
    if (hear_peer(link, game, desk, keyboard)) heard_at = now;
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
      enter_line(game, desk, *line);
      if (!game.has_ended()) prompt(desk, keyboard, "> ");
    }
  }
}

// Other lines are left for the game, so that a script can be piped in ahead of it.
std::optional<Link> wait_for_guest(const PlayOptions& options, int port, const Desk& desk, Keyboard keyboard) {
  const std::string code = options.code.empty() ? make_join_code() : options.code;
  Lobby lobby(options.bind, port, code);
  const std::string host = options.bind.empty() ? own_host_name() : options.bind;
  desk.say(formatted("Listening on port {}. Join code: {}", lobby.port(), code), ink::bold);
  desk.say(formatted("The other player runs: yueqi play --join {}:{} --code {}",
                     host.find(':') == std::string::npos ? host : '[' + host + ']', lobby.port(), code));
  while (!interrupted() && !keyboard.lines.ended()) {
    if (auto link = lobby.admit([&](const std::string& why) { desk.say("A caller was turned away: " + why); }))
      return link;
    const std::string line = lower_case(trim(keyboard.lines.peek(Milliseconds(0)).value_or("")));
    if (line == "quit" || line == "exit") break;
    if (keyboard.is_live && keyboard.lines.take(Milliseconds(0)))
      desk.say("Still waiting for the other player; `quit` gives up.");
    std::this_thread::sleep_for(tick);
  }
  return std::nullopt;
}

void host_game(const PlayOptions& options, int port, Desk& desk, Keyboard keyboard) {
  const FoundGame found = first_game(options, desk);
  desk.open(found.game, found.name);
  const Referee& referee = desk.sheet().referee();
  if (referee.seat_count() != 2)
    fail("a LAN game is for two, and this one has {}", counted(referee.seat_count(), "seat"));
  const std::vector<bool> saved = parse_people(found.game.people.empty() ? "all" : found.game.people, referee);
  const int seat = !options.local.people.empty() ? parse_seat(options.local.people, referee) : saved[1] && !saved[0];
  if (std::optional<Link> link = wait_for_guest(options, port, desk, keyboard))
    play_over_link(*link, seat, desk, keyboard);
}

void join_game(const PlayOptions& options, Desk& desk, Keyboard keyboard) {
  Address address = parse_address(options.join);
  if (!options.code.empty()) address.code = options.code;
  if (address.code.empty()) {
    prompt(desk, keyboard, "Join code: ");
    address.code = trim(keyboard.lines.next().value_or(""));
  }
  if (address.code.empty()) fail("the host's join code is needed: give it with --code");
  Link link = join_host(address);
  play_over_link(link, std::nullopt, desk, keyboard);
}

}  // namespace

void run_play(const PlayOptions& options, Desk& desk, Keyboard keyboard) {
  try {
    if (options.host_port) {
      host_game(options, *options.host_port, desk, keyboard);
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
  Desk desk(History(default_history_folder()), style,
            options.notation.empty() ? usual : vault::parse_notation(options.notation), std::cout);
  LineReader lines;
  run_play(options, desk, {lines, is_terminal(Stream::input)});
}

}  // namespace yueqi::play

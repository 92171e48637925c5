#include "tools/play/lan/peer.h"

#include <thread>

namespace yueqi::play {

std::optional<std::string> Peer::receive() {
  constexpr std::size_t longest_message = std::size_t{128} << 10;
  if (Clock::now() - pinged_at_ > std::chrono::seconds(1)) {
    link_.send("ping");
    pinged_at_ = Clock::now();
  }
  for (int pings = 0; pings < most_at_once; ++pings) {
    std::optional<std::string> message = link_.receive(longest_message);
    if (!message) break;
    heard_at_ = Clock::now();
    if (*message != "ping") return message;
  }
  check_silence(std::chrono::seconds(60));
  return std::nullopt;
}

void Peer::check_silence(std::chrono::seconds longest) const {
  if (Clock::now() - heard_at_ > longest) fail("the connection was lost: nothing heard for {} s", longest.count());
}

bool serve_keyboard(LanGame& game, const GameSession& session, Keyboard keyboard) {
  constexpr Milliseconds tick{25};
  if (game.has_ended()) return false;
  if (game.is_ready()) prompt(session, keyboard, "> ");
  const bool wants_line = game.is_ready() && !game.is_waiting();
  if (wants_line && keyboard.lines.ended()) {
    game.leave();
    return false;
  }
  const std::optional<std::string> line = wants_line ? keyboard.lines.peek(tick) : std::nullopt;
  // A script may be piped in ahead of the game.
  if (line && (game.has_started() || keyboard.is_live || game.is_for_gathering(*line))) {
    keyboard.lines.take(Milliseconds(0));
    enter_line(game, session, *line);
    return true;
  }
  if (line || !wants_line) std::this_thread::sleep_for(tick);
  return false;
}

}  // namespace yueqi::play

// What the host and a guest do alike at each tick.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <utility>

#include "tools/play/keyboard.h"
#include "tools/play/lan/lan_game.h"
#include "tools/play/lan/link.h"

namespace yueqi::play {

// A link that is kept alive, and watched for silence.
class Peer {
 public:
  using Clock = std::chrono::steady_clock;
  // So that a flood cannot shut out the keyboard.
  static constexpr int most_at_once = 100;

  explicit Peer(Link link) : link_(std::move(link)) {}

  void send(std::string_view message) { link_.send(message); }
  // The next message, if it is here. Throws Error if the link is lost.
  std::optional<std::string> receive();
  // Throws Error if nothing has been heard for longer.
  void check_silence(std::chrono::seconds longest) const;

 private:
  Link link_;
  Clock::time_point heard_at_ = Clock::now();
  Clock::time_point pinged_at_ = heard_at_;
};

// Gives the game a line if it is ready for one, and returns whether it did; otherwise this takes a short while. At the
// end of the input the game leaves.
bool serve_keyboard(LanGame& game, const GameSession& session, Keyboard keyboard);

}  // namespace yueqi::play

// How two ends meet. The guest sends "yueqi-lan VERSION CODE", and the host answers "welcome" or "refused REASON".
#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <string>

#include "engine/base/sentence.h"
#include "tools/play/lan/link.h"

namespace yueqi::play {

constexpr int lan_version = 1;
constexpr int usual_port = 9640;

// Such as "K7QM-2XWD".
std::string make_join_code();

struct Address {
  std::string host;
  int port = usual_port;
  std::string code;  // may be empty
};
// HOST[:PORT][/CODE], with an IPv6 address in brackets if a port follows. Throws Error.
Address parse_address(std::string_view text);

// Why the host refuses a caller's first line; empty if it is admitted.
Sentence refusal_for(std::string_view greeting, std::string_view code);

// Hears several callers at a time, so that a silent one keeps nobody out.
class Lobby {
 public:
  Lobby(const std::string& address, int port, std::string code) : listener_(address, port), code_(std::move(code)) {}

  int port() const { return listener_.port(); }
  // The first caller who has given the code. `refused` gets the reason for each one who is turned away.
  std::optional<Link> admit(const std::function<void(const Sentence&)>& refused);

 private:
  Listener listener_;
  std::string code_;
  std::deque<Link> callers_;
};

// Connects and waits to be admitted. Throws Error.
Link join_host(const Address& address);

}  // namespace yueqi::play

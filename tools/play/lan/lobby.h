// How a guest meets the host. It sends "yueqi-lan VERSION CODE LANGUAGE SIDE [NAME]", with "-" for any side, and the
// host answers "welcome" or "refused REASON".
#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <utility>

#include "engine/base/sentence.h"
#include "tools/play/lan/link.h"

namespace yueqi::play {

constexpr int lan_version = 2;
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

struct Caller {
  Language language = Language::english;
  std::string side{};  // these may be empty
  std::string name{};
};
// Reads a caller's first line. Throws Error saying why it is refused, and has then read the language if it could.
void read_greeting(std::string_view greeting, std::string_view code, Caller& caller);

// Hears several callers at a time, so that a silent one keeps nobody out.
class Lobby {
 public:
  Lobby(const std::string& address, int port, std::string code) : listener_(address, port), code_(std::move(code)) {}

  int port() const { return listener_.port(); }
  // The next caller who has given the code, unless `vet` throws Error. `refused` gets the reason for each one who is
  // turned away.
  std::optional<std::pair<Link, Caller>> admit(const std::function<void(const Caller&)>& vet,
                                               const std::function<void(const Sentence&)>& refused);

 private:
  Listener listener_;
  std::string code_;
  std::deque<Link> callers_;
};

// Connects and waits to be admitted. Throws Error.
Link join_host(const Address& address, const Caller& caller);

}  // namespace yueqi::play

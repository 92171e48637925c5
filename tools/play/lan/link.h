// TCP that never blocks for long. Failures throw Error.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "engine/search/limits.h"

namespace yueqi::play {

// Lines to and from one peer.
class Link {
 public:
  struct Socket;

  // Gives up after `patience`, or on an interrupt.
  static Link connect(const std::string& host, int port, Milliseconds patience);
  explicit Link(std::unique_ptr<Socket> socket);
  Link(Link&& other) noexcept;
  Link& operator=(Link&& other) noexcept;
  ~Link();

  // What cannot go at once goes during later calls. A broken link shows in receive(), after the lines that did arrive.
  void send(std::string_view line);
  // The next line if it is here. Throws Error if the link is closed or the line is longer than `longest`.
  std::optional<std::string> receive(std::size_t longest);

 private:
  void flush();

  std::unique_ptr<Socket> socket_;
  std::string incoming_;
  std::string outgoing_;
};

class Listener {
 public:
  // An empty address means all of this machine's, and port 0 any free one.
  Listener(const std::string& address, int port);
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;
  ~Listener();

  int port() const;
  // The next caller, if one is waiting.
  std::optional<Link> accept();

 private:
  struct Acceptor;
  std::unique_ptr<Acceptor> acceptor_;
};

std::string own_host_name();

}  // namespace yueqi::play

#include "tools/play/lan/link.h"

#include <asio/connect.hpp>
#include <asio/io_context.hpp>
#include <asio/ip/host_name.hpp>
#include <asio/ip/tcp.hpp>

#include "engine/base/error.h"
#include "engine/base/system_error.h"
#include "tools/console/console.h"

namespace yueqi::play {

using asio::ip::tcp;

struct Link::Socket {
  asio::io_context context;
  asio::ip::tcp::socket tcp{context};
};

struct Listener::Acceptor {
  asio::io_context context;
  asio::ip::tcp::acceptor tcp{context};
  std::unique_ptr<Link::Socket> spare;  // for the next caller
};

Link::Link(std::unique_ptr<Socket> socket) : socket_(std::move(socket)) {
  asio::error_code error;
  socket_->tcp.set_option(tcp::no_delay(true), error);
  socket_->tcp.non_blocking(true, error);
  if (error) fail("cannot use the connection: {}", cause_of(error));
}

Link::Link(Link&& other) noexcept = default;
Link& Link::operator=(Link&& other) noexcept = default;
Link::~Link() = default;

Link Link::connect(const std::string& host, int port, Milliseconds patience) {
  auto socket = std::make_unique<Socket>();
  asio::error_code error;
  const auto places = tcp::resolver(socket->context).resolve(host, std::to_string(port), error);
  if (error) fail("cannot find the host {}: {}", host, cause_of(error));

  error = asio::error::timed_out;
  asio::async_connect(socket->tcp, places,
                      [&](const asio::error_code& result, const tcp::endpoint&) { error = result; });
  const auto deadline = std::chrono::steady_clock::now() + patience;
  while (!socket->context.stopped() && !interrupted() && std::chrono::steady_clock::now() < deadline) {
    socket->context.run_for(Milliseconds(50));
  }
  if (error)
    fail("cannot connect to {} on port {}: {}", host, port, interrupted() ? sentence("interrupted") : cause_of(error));
  return Link(std::move(socket));
}

void Link::send(std::string_view line) {
  outgoing_.append(line) += '\n';
  flush();
}

void Link::flush() {
  asio::error_code error;
  if (!outgoing_.empty()) outgoing_.erase(0, socket_->tcp.write_some(asio::buffer(outgoing_), error));
}

std::optional<std::string> Link::receive(std::size_t longest) {
  constexpr std::size_t most_unsent = std::size_t{1} << 20;
  flush();
  if (outgoing_.size() > most_unsent) fail("the other end has stopped reading");
  for (;;) {
    const std::size_t end = incoming_.find('\n');
    if (std::min(end, incoming_.size()) > longest) fail("a message is longer than {} bytes", longest);
    if (end != std::string::npos) {
      std::string line = incoming_.substr(0, end);
      incoming_.erase(0, end + 1);
      return line;
    }
    std::array<char, 4096> bytes{};
    asio::error_code error;
    incoming_.append(bytes.data(), socket_->tcp.read_some(asio::buffer(bytes), error));
    if (error == asio::error::would_block || error == asio::error::interrupted) return std::nullopt;
    if (error == asio::error::eof) fail("the connection was closed");
    if (error) fail("the connection was lost: {}", cause_of(error));
  }
}

Listener::Listener(const std::string& address, int port) : acceptor_(std::make_unique<Acceptor>()) {
  tcp::acceptor& acceptor = acceptor_->tcp;
  asio::error_code error;
  const tcp::endpoint place(asio::ip::make_address(address.empty() ? "0.0.0.0" : address, error),
                            static_cast<unsigned short>(port));
  if (error) fail("cannot listen on {}: it is no IP address", address);
  acceptor.open(place.protocol(), error);
#ifndef _WIN32
  // Lets a new game take the port of the last one at once. On Windows it would let two hosts share the port.
  if (!error) acceptor.set_option(tcp::acceptor::reuse_address(true), error);
#endif
  if (!error) acceptor.bind(place, error);
  if (!error) acceptor.listen(tcp::acceptor::max_listen_connections, error);
  if (!error) acceptor.non_blocking(true, error);
  if (error) fail("cannot listen on port {}: {}", port, cause_of(error));
}

Listener::~Listener() = default;

int Listener::port() const { return acceptor_->tcp.local_endpoint().port(); }

std::optional<Link> Listener::accept() {
  if (!acceptor_->spare) acceptor_->spare = std::make_unique<Link::Socket>();
  asio::error_code error;
  acceptor_->tcp.accept(acceptor_->spare->tcp, error);
  if (error) return std::nullopt;
  return Link(std::move(acceptor_->spare));
}

std::string own_host_name() {
  asio::error_code error;
  const std::string name = asio::ip::host_name(error);
  return error ? "HOST" : name;
}

}  // namespace yueqi::play

#include <doctest/doctest.h>

#include <future>
#include <thread>

#include "engine/base/text.h"
#include "tests/tools/play/seat.h"

using namespace yueqi;
using namespace yueqi::play;
using namespace yueqi::testing;

namespace {

// Polls until `attempt` gives something.
template <typename Attempt>
auto eventually(const Attempt& attempt) {
  for (;; std::this_thread::sleep_for(Milliseconds(2))) {
    if (auto result = attempt()) return std::move(*result);
  }
}

constexpr const char* loopback = "127.0.0.1";

// Plays the host's part by hand against a real guest, and returns what the guest reports.
std::string guest_report(Seat& guest, const std::string& last_words) {
  Lobby lobby(loopback, 0, "CODE");
  const PlayOptions options{.join = formatted("{}:{}/code", loopback, lobby.port())};
  auto report = std::async(std::launch::async, [&] { return guest.run("h2e2\nname A\n", options); });
  {
    Link link = eventually([&] { return lobby.admit([](const Caller&) {}, [](const Sentence&) {}); }).first;
    link.send("game xiangqi|||asian|\ntable 1,0,0,you,10,,,remote,10,,");
    while (eventually([&] { return link.receive(100); }) != "move 1 h2e2") {
    }
    link.send("move 1 h2e2\ndone");
    while (eventually([&] { return link.receive(100); }) != "name A") {
    }
    if (!last_words.empty()) link.send(last_words);
    while (!last_words.empty() && report.wait_for(Milliseconds(2)) != std::future_status::ready) link.send("ping");
  }
  return report.get();
}

}  // namespace

TEST_CASE("addresses and greetings") {
  CHECK(parse_address("box").port == usual_port);
  CHECK(parse_address("box:81/AB-CD").code == "AB-CD");
  CHECK(parse_address("[::1]:81").host == "::1");
  CHECK(parse_address("::1").port == usual_port);
  CHECK(contains(error_of([] { parse_address("box:0"); }), "the port must be"));
  Caller caller;
  const auto refusal = [&](const char* line) { return error_of([&] { read_greeting(line, "AB-CD", caller); }); };
  CHECK(refusal("yueqi-lan 2 abcd zh-TW 3 Cy Young") == "no error");
  CHECK(caller.language == Language::traditional_chinese);
  CHECK(caller.side + caller.name == "3Cy Young");
  CHECK(contains(refusal("yueqi-lan 2"), "code is wrong"));
  CHECK(contains(refusal("yueqi-lan 1 abcd"), "version 2"));
  CHECK(contains(refusal("yueqi-lan 2 abcd en - A,B"), "cannot name a player"));
}

TEST_CASE("the host outlasts silent, junk and wrong callers") {
  Lobby lobby(loopback, 0, "RIGHT");
  const auto call = [&] { return Link::connect(loopback, lobby.port(), Milliseconds(60'000)); };
  const Link silent = call();
  std::optional<std::string> refusal;
  const auto admit = [&] {
    return lobby.admit([](const Caller&) {}, [&](const Sentence& why) { refusal = why.english(); });
  };
  for (const auto& [greeting, why] : {std::pair<std::string, std::string>{"hello", "not Yueqi"},
                                      {std::string(999, 'x'), "longer than"},
                                      {"yueqi-lan 2 wrong en -", "code is wrong"}}) {
    Link caller = call();
    caller.send(greeting);
    refusal.reset();
    CHECK(contains(eventually([&] { return admit() ? "admitted" : refusal; }), why));
  }
  Link guest = call();
  guest.send("yueqi-lan 2 right en -");
  const auto admitted = eventually(admit);
  CHECK(eventually([&] { return guest.receive(100); }) == "welcome");
}

TEST_CASE("however the link ends, the reason is told and the game is saved") {
  for (const auto& [last_words, told] : {std::pair<std::string, std::string>{"bye", "The other player has left"},
                                         {"", "the connection was"},
                                         {"\x1b[2Jjunk", "bad message from the host: '?[2Jjunk'"},
                                         {"move 2 a9a1", "a9a1 is illegal"},
                                         {std::string(140'000, 'x'), "a message is longer than"}}) {
    Seat guest;
    CHECK(contains(guest_report(guest, last_words), told));
    CHECK(join(guest.saved(guest.session.history().names().at(0)).line().moves) == "h2e2");
  }
}

TEST_CASE("a host plays the engine's seat, takes a guest back, and resumes with the same seats") {
  Seat host;
  const int port = Listener(loopback, 0).port();
  PlayOptions options{.variant = "checkers:3",
                      .local = {.levels = "5=2", .names = "Ann"},
                      .host_port = port,
                      .bind = loopback,
                      .code = "X"};
  const auto visit = [&](const std::string& script, const char* name) {
    return eventually([&]() -> std::optional<std::string> {
      const std::string text =
          Seat().run(script, {.local = {.names = name}, .join = formatted("{}:{}/X", loopback, port)});
      return contains(text, "cannot connect") ? std::nullopt : std::optional(text);
    });
  };
  auto hosted = std::async(std::launch::async, [&] { return host.run("3444\nwait\nwait\n", options); });
  {
    Link dying = eventually([&]() -> std::optional<Link> {
      try {
        return join_host({loopback, port, "X"}, {.name = "Bob"});
      } catch (const Error&) {
        return std::nullopt;
      }
    });
    while (eventually([&] { return dying.receive(1000); }) != "move 1 3444") {
    }
  }
  CHECK(contains(visit("wait\ncdcc\nquit\n", "bob"), "2. bob (Army 3) plays cdcc"));
  CHECK(contains(hosted.get(), "Bob (Army 3) is cut off"));

  options = {.resume = true, .host_port = port, .bind = loopback, .code = "X"};
  hosted = std::async(std::launch::async, [&] { return host.run("wait\nplayers\n4454\nwait\n", options); });
  CHECK(
      contains(visit("wait\nplayers\nquit\n", ""), "Ann (Army 1): on the LAN.  bob (Army 3): you.  Army 5: level 2."));
  CHECK(contains(hosted.get(), "Ann (Army 1): you."));
  CHECK(host.session.move_history().step() == 4);
}

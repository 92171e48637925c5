#include <doctest/doctest.h>

#include <deque>
#include <future>
#include <thread>

#include "engine/base/random.h"
#include "engine/base/text.h"
#include "tests/tools/play/seat.h"
#include "tools/play/lan/lan_game.h"

using namespace yueqi;
using namespace yueqi::play;
using namespace yueqi::testing;

namespace {

// An end whose messages stay in its outbox until they are delivered.
struct End {
  std::string enter(std::string_view line) {
    return error_of([&] { game.enter(line); });
  }
  void deliver_one(End& peer) {
    const std::string message = outbox.front();
    outbox.pop_front();
    peer.game.receive(message);
  }
  std::string summary() const {
    return join(session.move_history().position().moves) + ' ' + session.move_history().standing().result;
  }

  std::ostream nowhere{nullptr};
  GameSession session{History({}), {}, vault::Notation::iccs, nowhere};
  std::deque<std::string> outbox;
  LanGame game{session, [this](const std::string& message) { outbox.push_back(message); }};
};

struct Pair {
  Pair() {
    host.game.start_as_host(0);
    settle();
  }
  void settle() {
    while (!host.outbox.empty() || !guest.outbox.empty()) {
      if (!host.outbox.empty()) host.deliver_one(guest);
      if (!guest.outbox.empty()) guest.deliver_one(host);
    }
    REQUIRE(host.summary() == guest.summary());
    REQUIRE(host.session.people() != guest.session.people());
  }
  std::string enter(End& end, std::string_view line) {
    std::string error = end.enter(line);
    settle();
    return error;
  }

  End host;
  End guest;
};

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
  auto report = std::async(std::launch::async, [&] { return guest.run("h2e2\nwait\n", options); });
  {
    Link link = eventually([&] { return lobby.admit([](const Sentence&) {}); });
    link.send("game xiangqi|0||");
    while (eventually([&] { return link.receive(100); }) != "move 1 h2e2") {
    }
    if (!last_words.empty()) link.send(last_words);
    while (!last_words.empty() && report.wait_for(Milliseconds(2)) != std::future_status::ready) link.send("ping");
  }
  return report.get();
}

}  // namespace

TEST_CASE("undo, a draw and a new game need consent") {
  Pair pair;
  auto& [host, guest] = pair;
  CHECK(contains(pair.enter(guest, "h9g7"), "not your turn"));
  pair.enter(host, "C2=5");
  pair.enter(guest, "h9g7");
  pair.enter(host, "undo");
  CHECK(contains(pair.enter(host, "accept"), "nothing has been offered"));
  CHECK(contains(pair.enter(host, "h0g2"), "wait for the answer"));
  pair.enter(guest, "decline");
  CHECK(host.summary() == "h2e2 h9g7 *");
  pair.enter(guest, "undo");
  pair.enter(host, "accept");
  CHECK(host.summary() == "h2e2 *");
  pair.enter(host, "draw");
  pair.enter(guest, "accept");
  CHECK(host.summary() == "h2e2 1/2-1/2");
  pair.enter(host, "new");
  pair.enter(guest, "accept");
  CHECK(guest.session.person_to_move());
  pair.enter(host, "resign");
  CHECK(host.summary() == " 1-0");
}

TEST_CASE("both ends agree however their messages cross") {
  constexpr std::array words{"undo", "draw", "new", "accept", "accept", "decline", "resign"};
  Random random(3);
  for (int round = 0; round < 150; ++round) {
    Pair pair;
    for (int event = 0; event < 30; ++event) {
      const bool hosts = random.below(2) == 0;
      End& end = hosts ? pair.host : pair.guest;
      const std::vector<std::string> moves = end.session.move_history().referee().legal_moves();
      const std::uint64_t choice = random.below(3);
      if (choice == 0 && !end.outbox.empty()) end.deliver_one(hosts ? pair.guest : pair.host);
      if (choice == 1 && !moves.empty()) end.enter(moves[random.below(moves.size())]);
      if (choice == 2) end.enter(words[random.below(words.size())]);
    }
    pair.settle();
  }
}

TEST_CASE("each end checks what the other sends") {
  Pair pair;
  const auto error = [&](End& end, const char* message) { return error_of([&] { end.game.receive(message); }); };
  CHECK(contains(error(pair.guest, "move 1 a0a5"), "illegal"));
  CHECK(contains(error(pair.guest, "move 2 h2e2"), "out of turn"));
  CHECK(contains(error(pair.host, "move 1 h2e2"), "out of turn"));
  CHECK(contains(error(pair.host, "accept"), "no offer"));
  CHECK(contains(error(pair.host, "offer tea 0"), "out of order"));
  CHECK(contains(error(pair.host, "game xiangqi|0||"), "no message"));
  CHECK(contains(error(pair.host, ""), "no message"));
  End fresh;
  CHECK(contains(error(fresh, "game checkers 3|0||"), "not for two"));
  CHECK(contains(error(fresh, "game xiangqi|0||h2e2 h2e2"), "illegal"));
}

TEST_CASE("addresses and greetings") {
  CHECK(parse_address("box").port == usual_port);
  CHECK(parse_address("box:81/AB-CD").code == "AB-CD");
  CHECK(parse_address("[::1]:81").host == "::1");
  CHECK(parse_address("::1").port == usual_port);
  CHECK(contains(error_of([] { parse_address("box:0"); }), "the port must be"));
  CHECK(refusal_for("yueqi-lan 1 abcd", "AB-CD").empty());
  CHECK(contains(refusal_for("yueqi-lan 1", "AB-CD").english(), "code is wrong"));
  CHECK(contains(refusal_for("yueqi-lan 2 abcd", "AB-CD").english(), "version 1"));
}

TEST_CASE("the host outlasts silent, junk and wrong callers") {
  Lobby lobby(loopback, 0, "RIGHT");
  const auto call = [&] { return Link::connect(loopback, lobby.port(), Milliseconds(60'000)); };
  const Link silent = call();
  std::optional<std::string> refusal;
  const auto admit = [&] { return lobby.admit([&](const Sentence& why) { refusal = why.english(); }); };
  for (const auto& [greeting, why] : {std::pair<std::string, std::string>{"hello", "not Yueqi"},
                                      {std::string(999, 'x'), "longer than"},
                                      {"yueqi-lan 1 wrong", "code is wrong"}}) {
    Link caller = call();
    caller.send(greeting);
    refusal.reset();
    CHECK(contains(eventually([&] { return admit() ? "admitted" : refusal; }), why));
  }
  Link guest = call();
  guest.send("yueqi-lan 1 right");
  const Link admitted = eventually(admit);
  CHECK(eventually([&] { return guest.receive(100); }) == "welcome");
}

TEST_CASE("however the link ends, the reason is told and the game is saved") {
  for (const auto& [last_words, told] : {std::pair<std::string, std::string>{"bye", "The other player has left"},
                                         {"", "the connection was"},
                                         {"\x1b[2Jjunk", "bad message from the other player: '?[2Jjunk'"},
                                         {"move 2 a9a1", "a9a1 is illegal"},
                                         {std::string(140'000, 'x'), "a message is longer than"}}) {
    Seat guest;
    CHECK(contains(guest_report(guest, last_words), told));
    CHECK(join(guest.saved(guest.session.history().names().at(0)).line().moves) == "h2e2");
  }
}

TEST_CASE("the guest plays by the host's rule set") {
  End host;
  End guest;
  host.session.open({Record({}, {}, {.repetition = RepetitionRule::computer})});
  host.game.start_as_host(0);
  host.deliver_one(guest);
  CHECK(guest.session.move_history().rules().repetition == RepetitionRule::computer);
}

TEST_CASE("the guest plays by the host's house rules") {
  End host;
  End guest;
  host.session.open({Record({"checkers"}, {"", {"3444", "dccc"}}, {.long_hops = true})});
  host.game.start_as_host(0);
  host.deliver_one(guest);
  CHECK(host.enter("2464") == "no error");
  host.deliver_one(guest);
  CHECK(guest.summary() == "3444 dccc 2464 *");
}

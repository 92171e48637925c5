#include <doctest/doctest.h>

#include "engine/base/random.h"
#include "tests/tools/play/lan_party.h"

namespace yueqi::play {
namespace {

using testing::contains;
using testing::error_of;
using testing::LanParty;

struct FullParty : LanParty {
  explicit FullParty(const Record& game = Record()) : LanParty(game) {
    for (int seat = 1; seat < game.seat_count(); ++seat) join_as();
  }
  void move(int end) { enter(end, table.game().referee().opening_moves().at(0)); }
  std::string refusal(const std::string& name, const std::string& side = "") const {
    return error_of([&] { table.seat_for({Language::english, side, name}); });
  }
};

Record star_game(const char* armies, const RuleSettings& rules = {}) { return {{"checkers", armies}, {}, rules}; }

TEST_CASE("undo, a draw and a new game need consent") {
  FullParty party;
  CHECK(contains(party.enter(1, "h9g7"), "not your turn"));
  party.enter(0, "C2=5");
  party.enter(1, "h9g7");
  party.enter(0, "undo");
  CHECK(contains(party.enter(0, "accept"), "the others have yet to answer"));
  CHECK(contains(party.enter(0, "h0g2"), "wait for the answer"));
  party.enter(1, "decline");
  CHECK(party[0].summary() == "h2e2 h9g7 *");
  party.enter(1, "undo");
  party.enter(0, "accept");
  CHECK(party[1].summary() == "h2e2 *");
  party.enter(0, "draw");
  party.enter(1, "accept");
  CHECK(party[0].summary() == "h2e2 1/2-1/2");
  party.enter(0, "new");
  party.enter(1, "accept");
  CHECK(party[1].session.person_to_move());
  party.enter(0, "resign");
  CHECK(party[1].summary() == " 1-0");
}

TEST_CASE("six people play in turn, and an undo needs them all") {
  FullParty party(star_game("6"));
  for (int end = 0; end < 6; ++end) party.move(end);
  party.enter(3, "undo");
  for (const int end : {0, 1, 2, 4}) party.enter(end, "accept");
  CHECK(party[5].session.move_history().step() == 6);
  party.enter(5, "accept");
  CHECK(party[1].session.move_history().step() == 3);
  CHECK(contains(party.enter(2, "draw"), "a game of two people"));
  CHECK(party.refusal("Gus") == "every seat is taken");
}

TEST_CASE("the game waits for everybody, unless the host starts it") {
  LanParty party(star_game("3"));
  party.join_as("Bob");
  CHECK(contains(party.enter(0, "3444"), "when everybody is here"));
  party.enter(0, "start");
  party.enter(0, "level 5 3");
  party.enter(0, "3444");
  party.enter(1, party.table.game().referee().legal_moves().at(0));
  CHECK(party.table.engine_level() == 3);
  const int late = party.join_as("Cy");
  CHECK_FALSE(party.table.engine_level());
  CHECK(party[late].session.person_to_move());
}

TEST_CASE("a player who is cut off gets the same seat back, and nobody else does by accident") {
  FullParty party(star_game("6"));
  party.enter(1, "name Bob");
  party.enter(2, "name 小明");
  CHECK(contains(party.enter(2, "name 2 Fool"), "taken by Bob (Army 2)"));
  party.move(0);
  CHECK(party.refusal("bob") == "bob is at the table already");
  for (const int end : {1, 2, 3, 4}) party.cut_off(end);
  CHECK(contains(party.enter(0, "undo"), "somebody is away"));
  CHECK(party.refusal("") == "say which seat is yours: --side 2 (Bob), --side 3 (小明), --side 4, --side 5");
  CHECK(contains(party.refusal("", "6"), "taken by Army 6"));
  CHECK(party[party.join_as("", "5")].session.seating()[4].is_here());
  CHECK(party[party.join_as("Dee")].session.seating()[3].is_here());
  CHECK(party[party.join_as("小明")].session.seating()[2].is_here());
  CHECK(contains(party.refusal("Eve"), "say which seat"));
  const int bob = party.join_as();
  party.move(bob);
  CHECK(party[bob].summary() == party[0].summary());
  CHECK(contains(party[5].out.str(), "2. Bob (Army 2) plays"));
}

TEST_CASE("the others play on after a resignation, also one out of turn or for somebody who is away") {
  FullParty party(star_game("4"));
  party.enter(1, "resign");
  CHECK(contains(party[3].out.str(), "Army 2 resigns, and the others play on."));
  party.cut_off(2);
  CHECK(contains(party.enter(3, "resign 4"), "that seat is taken"));
  party.enter(0, "resign 4");
  party.enter(0, "3444");
  CHECK(party[3].summary() == "3444 resign resign *");
  party.move(3);
  party.enter(3, "resign");
  CHECK(party[1].session.move_history().standing().winner == 0);
  CHECK(party[party.join_as("", "4")].session.move_history().standing().over);
}

TEST_CASE("all ends agree however their messages cross") {
  constexpr std::array words{"undo", "undo", "draw", "new", "accept", "accept", "accept", "decline", "resign"};
  Random random(3);
  int steps = 0;
  for (int round = 0; round < 36; ++round) {
    FullParty party(round % 3 == 0   ? Record()
                    : round % 3 == 1 ? star_game("3")
                                     : star_game("4", {.teams = parse_teams("1+4")}));
    for (int event = 0; event < 150; ++event) {
      const int number = static_cast<int>(random.below(party.ends.size()));
      LanParty::End& end = party[number];
      const std::vector<std::string> moves = end.session.move_history().referee().legal_moves();
      const std::uint64_t choice = random.below(8);
      if (choice < 2 && !end.outbox.empty()) party.deliver_to_table(number);
      while (choice >= 2 && !end.inbox.empty() && random.below(8) > 0) party.deliver_to(number);
      if (party.table.engine_level()) party.table.play_for_engine(party.table.game().referee().legal_moves().at(0));
      if (choice < 5 || !end.game.is_ready()) continue;
      const bool moves_now = choice < 7 && !moves.empty();
      error_of(
          [&] { end.game.enter(moves_now ? moves[random.below(moves.size())] : words[random.below(words.size())]); });
    }
    party.settle();
    for (const auto& [number, end] : party.ends) {
      REQUIRE(end.summary() == join(party.table.game().position().moves) + ' ' + party.table.game().standing().result);
      REQUIRE(std::ranges::count(end.session.people(), true) == 1);
    }
    steps += party.table.game().step();
  }
  CHECK(steps > 36);
}

TEST_CASE("each end checks what it is sent") {
  FullParty party;
  const auto guest_error = [&](const char* message) { return error_of([&] { party[1].game.receive(message); }); };
  CHECK(contains(guest_error("move 1 a0a5"), "illegal"));
  CHECK(contains(guest_error("move 2 h2e2"), "out of turn"));
  CHECK(contains(guest_error("undo 1"), "the step must be"));
  CHECK(contains(guest_error("table 1,0,0,you,10,,"), "no table"));
  CHECK(contains(guest_error("game xiangqi||h2e2 h2e2|asian|"), "illegal"));
  for (const char* junk : {"", "offer tea", "start", "level 3", "game xiangqi|||asian|"})
    CHECK(contains(error_of([&] { party.table.receive(1, junk); }), "no message"));
  party.table.receive(1, "move 1 h2e2");
  CHECK(party[1].inbox.front().starts_with("error it is not your turn"));
  CHECK(party.table.game().step() == 0);
}

TEST_CASE("guests play by the host's rules") {
  FullParty computer(Record({}, {}, {.repetition = RepetitionRule::computer}));
  CHECK(computer[1].session.move_history().rules().repetition == RepetitionRule::computer);
  FullParty party(Record({"checkers"}, {"", {"3444", "dccc"}}, {.long_hops = true}));
  party.enter(0, "2464");
  CHECK(party[1].summary() == "3444 dccc 2464 *");
}

}  // namespace
}  // namespace yueqi::play

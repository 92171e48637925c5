// The runner's readers and writers of text: arguments, both protocols, and opening files.
#include <doctest/doctest.h>

#include <set>

#include "tests/tools/match/scripted.h"
#include "tools/match/arguments.h"
#include "tools/match/engines/dialect.h"
#include "tools/match/openings.h"
#include "tools/rating/game_clock.h"

namespace yueqi::match {
namespace {

using namespace std::chrono_literals;
using namespace testing;
using Words = std::vector<std::string>;

EngineConfig engine_of(const Words& words) {
  EngineConfig engine;
  apply_engine_words(engine, words);
  return engine;
}

Identity identity_of(const Words& lines) {
  Identity identity;
  for (const std::string& line : lines) read_handshake_line(Protocol::ucci, line, identity);
  return identity;
}

Reply reply_to(const Words& lines, Protocol protocol = Protocol::uci) {
  Reply reply;
  for (const std::string& line : lines) CHECK(read_search_line(protocol, line, reply) == (&line == &lines.back()));
  return reply;
}

std::string openings_error(std::string_view text) {
  return error_of([&] { parse_openings(text, {}); });
}

TEST_CASE("time controls are read and written") {
  CHECK(parse_time_control("1+0.01") == TimeControl{1s, 10ms, 0});
  CHECK(parse_time_control("40/2:30") == TimeControl{150s, 0s, 40});
  CHECK(to_text(parse_time_control("40/1:00.5+2s")) == "40/60.5+2");
  for (const char* bad : {"", "0", "ten", "10+", "-1", "0/10", "1+nan", "inf", "1e99", "1,5", "1+2+3"}) {
    CHECK(contains(error_of([&] { parse_time_control(bad); }), "is not like 10+0.1"));
  }
}

TEST_CASE("a clock adds its increment and starts new periods") {
  GameClock clock({10s, 1s, 2});
  clock.charge_move(3s);
  CHECK(clock.left() == 8s);
  CHECK(clock.reading().moves_to_go == 1);
  clock.charge_move(9s);
  CHECK(clock.left() == 11s);
  CHECK(clock.reading().moves_to_go == 2);
}

TEST_CASE("an engine's words override earlier ones") {
  const EngineConfig engine = engine_of({"tc=5", "option.Hash=1", "cmd=my engine", "arg=a b", "args=c  d", "st=0.25",
                                         "option.hash=64", "option.Book File=x=y", "nodes=9"});
  CHECK(engine.command.program == "my engine");
  CHECK(engine.command.arguments == Words{"a b", "c", "d"});
  CHECK(engine.options == NamedValues{{"hash", "64"}, {"Book File", "x=y"}});
  CHECK(limits_text(engine) == "st=0.25 nodes=9");
}

TEST_CASE("bad values name their cause") {
  CHECK(contains(error_of([] { engine_of({"command=x"}); }), "unknown engine setting 'command'"));
  CHECK(contains(error_of([] { engine_of({"option.Move"}); }), "is not KEY=VALUE"));
  CHECK(contains(error_of([] { engine_of({"proto=xboard"}); }), "uci, ucci or uci-ranks10"));
  CHECK(contains(error_of([] { engine_of({"depth=0"}); }), "from 1 to 1000"));
  CHECK(contains(error_of([] { parse_shard("0/4"); }), "from 1 to 4"));
  CHECK(contains(error_of([] { parse_sprt("5,0"); }), "below"));
  CHECK(contains(error_of([] { parse_sprt("normalized"); }), "such as 0,5"));
  CHECK(contains(error_of([] { parse_resign_rule(Words{"movecount=3"}); }), "score= is missing"));
  CHECK(to_text(parse_sprt("-1.5,3,0.1,0.2,normalized")) == "-1.5,3,0.1,0.2,normalized");
}

TEST_CASE("go speaks of each side's own clock") {
  const Clock own{9500ms, 100ms, 0};
  const Clock other{3000ms, 0ms, 12};
  CHECK(go_command(engine_of({"depth=4"}), {}, {1, own, other}) == "go wtime 3000 btime 9500 winc 0 binc 100 depth 4");
  CHECK(go_command({}, {}, {0, other, own}) == "go wtime 3000 btime 9500 winc 0 binc 100 movestogo 12");
  CHECK(go_command(engine_of({"st=0.1", "nodes=5"}), {}, {0, {}, other}) == "go movetime 100 nodes 5");

  const EngineConfig ucci = engine_of({"proto=ucci", "tc=10"});
  const std::string in_milliseconds = "go time 9500 increment 100 opptime 3000 oppmovestogo 12";
  CHECK(go_command(ucci, identity_of({"option usemillisec type check default false"}), {1, own, other}) ==
        in_milliseconds);
  CHECK(go_command(ucci, identity_of({"option UCI_Variant type combo"}), {1, own, other}) == in_milliseconds);
  CHECK(go_command(engine_of({"proto=ucci", "timeunit=ms"}), {}, {1, own, other}) == in_milliseconds);
  CHECK(go_command(ucci, {}, {1, own, other}) == "go time 9 increment 0 opptime 3 oppmovestogo 12");
  CHECK(contains(join(doubts_about(ucci, {}, {}, {})), "whole seconds"));
}

TEST_CASE("setting up tells an engine the game, the rules and its options") {
  const Identity identity = identity_of({"option name Repetition Rule type combo", "option name UCI_Variant type combo",
                                         "option usemillisec type check", "option Move_Overhead type spin"});
  CHECK(setup_commands(engine_of({"proto=uci-ranks10", "option.Clear Hash="}), identity, {},
                       {.repetition = RepetitionRule::computer}) ==
        Words{"setoption name Repetition Rule value ComputerRule", "setoption name UCI_Variant value xiangqi",
              "setoption name Clear Hash"});
  const EngineConfig ucci = engine_of({"proto=ucci", "option.Move Overhead=2"});
  CHECK(setup_commands(ucci, identity, {}, {}) == Words{"setoption usemillisec true", "setoption Move_Overhead 2"});
  CHECK(doubts_about(ucci, identity, {}, {}).empty());
  CHECK(contains(join(doubts_about(ucci, identity, {}, {.no_capture_ply_limit = 120})), "no option Quiet Round Limit"));
  CHECK(setup_commands({}, {}, parse_variant("checkers:2,4"), {}) == Words{"variant checkers 2,4"});
}

TEST_CASE("an engine is always told the no-capture limit, by the option that it has") {
  const Identity yueqi = identity_of({"option name Quiet Round Limit type spin", "option name Rule60MaxPly type spin"});
  CHECK(setup_commands({}, yueqi, {}, {}) == Words{"setoption name Quiet Round Limit value 50"});
  CHECK(setup_commands({}, yueqi, {}, {.repetition = RepetitionRule::chinese}) ==
        Words{"setoption name Quiet Round Limit value 60"});
  CHECK(setup_commands(engine_of({"proto=ucci"}), identity_of({"option quietroundlimit type spin"}), {}, {}) ==
        Words{"setoption quietroundlimit 50"});
  const Identity other = identity_of({"option name Sixty Move Rule type check", "option name Rule60MaxPly type spin"});
  CHECK(setup_commands({}, other, {}, {}) == Words{"setoption name Rule60MaxPly value 100"});
  CHECK(setup_commands({}, other, {}, {.no_capture_ply_limit = 0}) ==
        Words{"setoption name Sixty Move Rule value false"});
  CHECK(doubts_about({}, other, {}, {.no_capture_ply_limit = 80}).empty());
}

TEST_CASE("ranks from one are translated both ways") {
  CHECK(position_command(Protocol::uci_ranks10, {"", {"h2e2", "h9g7"}}, "F") == "position startpos moves h3e3 h10g8");
  CHECK(position_command(Protocol::ucci, {}, "F") == "position fen F");
  CHECK(reply_to({"bestmove a10b10 ponder h3e3"}, Protocol::uci_ranks10).move == "a9b9");
  CHECK(reply_to({"bestmove h0g2"}, Protocol::uci_ranks10).move != "h0g2");
}

TEST_CASE("a reply keeps the last score of the main line") {
  const Reply reply = reply_to({"info depth 3 score mate 2", "info depth 4 multipv 1 score cp -31 pv h2e2",
                                "info depth 4 multipv 2 score cp -90", "info depth 5 currmove a0a1", "",
                                "info string score cp 7 bestmove", "  bestmove h2e2"});
  CHECK(reply.score == -31);
  CHECK(!reply.mate);
  CHECK(reply.depth == 4);
  CHECK(reply_to({"info depth 2 score 15 pv h2e2", "bestmove h2e2 draw"}, Protocol::ucci).score == 15);
  CHECK(reply_to({"info score mate -3", "bestmove h2e2"}).mate == -3);
  CHECK(reply_to({"nobestmove"}, Protocol::ucci).move.empty());
}

TEST_CASE("an opening may be written in many ways") {
  const std::string fen = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1";
  const auto openings =
      parse_openings("\xEF\xBB\xBFh2e2 h9g7\r\n\r\n# note\r1. H2-E2 H9-G7 *\nposition startpos moves h2e2\th9g7 ; x\n" +
                         fen + " moves h2e2 h9g7\nfen rheakaehr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RHEAKAEHR r",
                     {});
  REQUIRE(openings->count() == 2);
  CHECK(openings->summary.english() == "openings: 2 distinct, 3 dropped as repeats");
  for (const int round : {0, 2}) CHECK(openings->for_round(round).moves == Words{"h2e2", "h9g7"});
  CHECK(openings->for_round(0).fen.empty());
  CHECK(openings->for_round(1).fen == fen);
  CHECK(parse_openings("h2e2 h9g7", {.openings = {.plies = 1}})->fingerprint() ==
        parse_openings("H2-E2\n", {})->fingerprint());
  CHECK(parse_openings("h2e2", {})->fingerprint() != parse_openings("b2e2", {})->fingerprint());
}

TEST_CASE("openings come from records too, and each position once") {
  const auto openings = parse_openings(
      "[Event \"a\"]\n1. h2e2 h9g7 2. b0c2 i9h9 *\n\n[Event \"b\"]\n1. b0c2 h9g7 2. h2e2 *\n\n"
      "[Event \"c\"]\n1. a0a5 *\n\n[Event \"d\"]\n1. 兵七进一 *\n",
      {.openings = {.plies = 3, .start = 2}});
  CHECK(openings->count() == 2);
  CHECK(openings->for_round(0).moves == Words{"c3c4"});
  CHECK(openings->for_round(1).moves == Words{"h2e2", "h9g7", "b0c2"});
  REQUIRE(openings->warnings.size() == 1);
  CHECK(contains(openings->warnings[0].english(), "game 3 is left out"));
  for (const char* game : {"1. h2e2 h9g7\n2. c3c4 g6g5\n", "A title\n1. h2e2 h9g7 2. c3c4 g6g5\n"}) {
    CHECK(parse_openings(game, {})->fingerprint() == parse_openings("h2e2 h9g7 c3c4 g6g5", {})->fingerprint());
  }
}

TEST_CASE("a bad opening is refused with its line") {
  CHECK(contains(openings_error("h2e2\r\n\r\nh2e2 a9a1"), "line 3: move 2: a9a1 is illegal"));
  CHECK(contains(openings_error("9/9/9 w"), "line 1: "));
  CHECK(contains(openings_error("3k5/4P4/9/9/9/9/9/9/9/4K4 b"), "already over"));
  CHECK(contains(openings_error("[Event \"x\"]\n1. a0a5 *"), "game 1: "));
  CHECK(contains(openings_error("h2e2 h9g7\nb2e2 b9c7 oops\nc3c4"), "line 2: "));
  CHECK(contains(openings_error("h2e2\n,,\n1.\nh2e2 a9a1"), "line 3: "));
  CHECK(contains(openings_error("# nothing\n"), "no opening"));
  CHECK(contains(openings_error("\x01\x02\x03"), "no game found"));
  CHECK(contains(openings_error("h2e2 h9g7\n" + std::string(9, '\0')), "zero bytes"));
}

TEST_CASE("random openings vary, depend only on seed and round, and are balanced") {
  const auto openings = make_random_openings({});
  const auto player = make_player({}, {.hash_megabytes = 1, .use_network = false, .use_vault = false});
  std::set<Words> seen;
  int lopsided = 0;
  for (int round = 0; round < 20; ++round) {
    const PositionText opening = openings->for_round(round);
    seen.insert(opening.moves);
    SearchControl control;
    lopsided +=
        std::abs(player->search(*referee_at({}, opening), {.nodes = 15'000}, control, {}).lines.at(0).score.value) > 200
            ? 1
            : 0;
  }
  CHECK(seen.size() == 20);
  CHECK(lopsided <= 1);
  CHECK(make_random_openings({})->for_round(13).moves == openings->for_round(13).moves);
  CHECK(!seen.contains(make_random_openings({.openings = {.seed = 2}})->for_round(0).moves));
}

TEST_CASE("random checkers openings go forward") {
  const auto openings = make_random_openings({.variant = parse_variant("checkers")});
  for (int round = 0; round < 50; ++round) {
    const Words moves = openings->for_round(round).moves;
    REQUIRE(moves.size() == 4);
    // Army 1 goes down the rows and army 4 up.
    for (std::size_t ply = 0; ply < moves.size(); ++ply)
      CHECK((moves[ply][2] - moves[ply][0]) * (ply % 2 == 0 ? 1 : -1) > 0);
  }
}

}  // namespace
}  // namespace yueqi::match

#include "vault/book/study/backup.h"

#include <doctest/doctest.h>

#include <sstream>

#include "engine/base/format.h"
#include "engine/base/text.h"
#include "engine/xiangqi/board/move_text.h"
#include "tests/vault/readings.h"
#include "vault/book/build/builder.h"
#include "vault/book/build/text_format.h"
#include "vault/book/choice.h"
#include "vault/book/study/planner.h"

namespace yueqi::vault {
namespace {

using Scope = Finding::Scope;

// Scores are given by hand, below one position.
class Scored {
 public:
  explicit Scored(std::string_view fen = xiangqi::start_fen) : start_(xiangqi::parse_fen(fen).position) {}

  Position after(std::string_view line) const {
    Position position = start_;
    for (const std::string_view move : split_words(line)) position.make(read_move(position, move));
    return position;
  }

  // For the line's last move.
  void score(std::string_view line, int value, Scope scope = Scope::all, std::uint64_t nodes = 100) {
    const Position position = after(line.substr(0, line.size() - 4));
    Entry entry = make_entry(position, read_move(position, line.substr(line.size() - 4)));
    entry.finding = Finding::of_search(value, nodes, scope);
    graph.add(entry);
  }

  std::vector<VaultMove> moves(std::string_view line) {
    Backup(graph).run_all();
    return known_moves(graph.sorted_contents(), after(line));
  }

  Finding finding(std::string_view line) {
    const auto known = moves(line.substr(0, line.size() - 4));
    const auto found = std::ranges::find(known, xiangqi::parse_move(line.substr(line.size() - 4)), &VaultMove::move);
    REQUIRE(found != known.end());
    return found->finding;
  }

  int eval(std::string_view line) { return finding(line).eval; }

  std::string playable(std::string_view line) {
    std::vector<std::string> names;
    for (const VaultMove& known : playable_moves(moves(line))) {
      if (!known.is_twin) names.push_back(to_text(known.move));
    }
    return join(names);
  }

  Graph graph{{}};

 private:
  Position start_;
};

TEST_CASE("scores are backed up through transpositions and mirror images, and nodes count once") {
  Scored tree;
  tree.score("h2e2", 30);
  tree.score("c3c4", 20, Scope::rest);
  tree.score("h2e2 h9g7", -30);
  tree.score("h2e2 h9g7 c3c4", 30);
  tree.score("g3g4 b9c7", -20);
  tree.score("g3g4 b9c7 b2e2", 20);
  tree.score("h2e2 h9g7 c3c4 i9h9", -7);
  tree.score("h2e2 h9g7 c3c4 g6g5", -12, Scope::rest);
  for (const char* first : {"h2e2", "b2e2", "c3c4", "g3g4"}) CHECK(tree.eval(first) == 7);
  CHECK(tree.finding("h2e2").score == 30);
  CHECK(tree.finding("h2e2").total + tree.finding("c3c4").total == 800);
}

TEST_CASE("a position with the colours exchanged shares its scores, and a mate counts its plies") {
  Scored tree("3k5/9/9/9/9/9/9/9/9/R3K4 w");
  tree.score("a0a5", 900);
  const Position answer = flipped(tree.after("a0a5"));
  Entry entry = make_entry(answer, legal_moves(answer)[0]);
  entry.finding = Finding::of_search(4 - Finding::mate, 1, Scope::all);
  tree.graph.add(entry);
  CHECK(tree.eval("a0a5") == Finding::mate - 5);
}

TEST_CASE("the deeper result wins") {
  Scored tree;
  tree.score("h2e2", 30, Scope::all, 1000);
  tree.score("h2e2", 90, Scope::all, 10);
  tree.score("h2e2 h9g7", 200, Scope::all, 10);
  tree.score("a3a4", 80, Scope::all, 10);
  CHECK(tree.eval("h2e2") == 30);
  CHECK(tree.eval("a3a4") == 29);
  tree.score("h2e2 h9g7", -15, Scope::all, 1000);
  CHECK(tree.eval("h2e2") == 15);
}

TEST_CASE("a quiet cycle is a draw, whatever its moves scored") {
  Scored tree;
  tree.score("h0g2", 150);
  tree.score("h0g2 h9g7", -150);
  tree.score("h0g2 h9g7 g2h0", 150);
  tree.score("h0g2 h9g7 g2h0 g7h9", -150);
  CHECK(tree.eval("h0g2") == 0);
  tree.score("a3a4", -40, Scope::rest);
  CHECK(tree.eval("h0g2") == 0);
  tree.score("h0g2 h9g7 g2h0 a6a5", 25, Scope::rest);
  CHECK(tree.eval("h0g2") == -25);
}

TEST_CASE("perpetual check and chase lose, so the offender has only its best way out") {
  const std::array<std::array<std::string, 7>, 2> cases{
      {{"4k4/R8/9/9/9/9/rr7/9/9/3K5 w", "a8a9", "e9e8", "a9a8", "e8e9", "d0d1", "d0d1"},
       {"4k4/9/1c7/R8/9/9/9/9/9/3K5 w", "a6b6", "b7a7", "b6a6", "a7b7", "d0d1", "d0d1"}}};
  for (const auto& [fen, first, second, third, fourth, way_out, later_way_out] : cases) {
    Scored tree(fen);
    const std::string half = formatted("{} {}", first, second);
    const std::string three = formatted("{} {}", half, third);
    for (const std::string& line : {first, half, three, formatted("{} {}", three, fourth)}) tree.score(line, 0);
    CHECK(tree.eval(first) <= -Finding::rule_win);
    tree.score(way_out, -700, Scope::rest);
    tree.score(formatted("{} {}", half, later_way_out), -400, Scope::rest);
    CHECK(tree.eval(first) == -400);
    CHECK(tree.eval(three) < -400);
    CHECK(tree.eval(half) == 400);
  }
}

TEST_CASE("a refuted move is never played, however often masters chose it") {
  Scored tree;
  tree.graph.add(make_entry(tree.after(""), *xiangqi::parse_move("h2e2"), {1000, 900}));
  tree.score("h2e2", 30);
  tree.score("c3c4", 20, Scope::rest);
  tree.score("a3a4", -45, Scope::rest);
  CHECK(tree.playable("") == "h2e2 c3c4");
  tree.score("h2e2 h9g7", 300);
  CHECK(tree.playable("") == "c3c4");
  tree.score("c3c4 g6g5", 300);
  tree.score("a3a4 g6g5", 300);
  CHECK(tree.playable("").empty());

  Scored lone;
  lone.score("h2h9", -300, Scope::alone);
  CHECK(lone.playable("").empty());
}

TEST_CASE("a study's file and text come back the same, in whatever order it grew") {
  Random random(7);
  // Few pieces, so that lines transpose and repeat.
  Scored tree("3k5/4a4/9/9/9/9/9/9/9/4KA2N w");
  Planner planner(tree.graph, tree.after(""), std::nullopt, 0);
  const std::uint8_t engine = tree.graph.engine_number("An engine 1.0");
  for (int round = 0; round < 150; ++round) {
    for (const StudyTask& task : planner.plan(2, 2)) {
      const xiangqi::MoveList legal = legal_moves(task.position);
      const Move move = task.widens() ? task.moves[random.below(task.moves.size())] : legal[random.below(legal.size())];
      const int score = static_cast<int>(random.below(41)) - 20;
      planner.record(task, move, Finding::of_search(score, 100, task.widens() ? Scope::rest : Scope::all, engine));
    }
  }
  tree.moves("");
  const Contents& contents = tree.graph.sorted_contents();
  CHECK(contents.positions() > 100);
  const std::string file = encode_vault(contents);
  std::ostringstream text;
  write_vault_text(decode_vault(file), text);
  Builder builder(0);
  builder.add_contents(read_vault_text(text.str()));
  Contents again = std::move(builder).finish();
  back_up(again);
  CHECK((encode_vault(again) == file));
  for (const Entry& entry : contents.entries) {
    auto [position, move] = as_played(entry);
    position.make(move);
    const std::vector<VaultMove> answers = known_moves(contents, position);
    if (!answers.empty() && std::abs(entry.finding.eval) < Finding::decisive)
      REQUIRE(entry.finding.eval <= -answers[0].finding.eval);
  }
}

}  // namespace
}  // namespace yueqi::vault

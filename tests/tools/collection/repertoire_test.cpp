// Repertoires, `vault set` and `vault export`, through the executable.
#include <doctest/doctest.h>

#include <SQLiteCpp/Statement.h>

#include <set>

#include "engine/base/text.h"
#include "engine/xiangqi/board/move_text.h"
#include "tests/tools/collection/folder.h"
#include "vault/book/choice.h"
#include "vault/book/database.h"
#include "vault/book/vault.h"

namespace yueqi::testing {
namespace {

class Books : public Collection {
 public:
  Books() {
    put("r.pgn",
        "[Event \"我的后手体系\"]\n\n1. 炮二平五 (1. 兵七进一 炮２平３ {卒底炮} 2. 炮二平五 象３进５) 马８进７ (1... "
        "炮８平５ $2) "
        "2. 马二进三 (2. 兵三进一 车９平８) 车９平８ *");
  }

  // What the engine answers from the book; empty on a miss.
  std::string answer(const std::string& book, const std::string& line, int variety = 0) const {
    const vault::Vault vault = vault::Vault::open(path_text(path(book)));
    const auto words = split_words(line);
    const xiangqi::Game game("", std::vector<std::string>(words.begin(), words.end()));
    std::set<std::string> moves;
    Random random(1);
    for (int round = 0; round < 50; ++round) {
      if (const auto move = choose_move(playable_moves(vault.probe(game.position())), variety, random))
        moves.insert(to_text(*move));
    }
    return join(std::vector(moves.begin(), moves.end()));
  }

  std::vector<std::string> rows(const std::string& book) const {
    const auto database = vault::Database::open_file(path_text(path(book)));
    SQLite::Statement query(
        database,
        "SELECT quote(id) || quote(vkey) || vmove || vscore || vvalid || quote(vmemo) FROM bhobk NOT INDEXED");
    std::vector<std::string> found;
    while (query.executeStep()) found.push_back(query.getColumn(0).getString());
    return found;
  }
};

TEST_CASE_FIXTURE(Books, "variations are left out with a warning, or make a repertoire for one side") {
  const Ran strict = run({"vault", "build", "r.pgn", "--strict", "-o", "v"});
  CHECK(strict.code == 1);
  CHECK(contains(strict.errors, "3 variations are left out"));
  REQUIRE(run({"vault", "build", "r.pgn", "--strict", "--repertoire", "black", "-o", "v"}).code == 0);
  CHECK(answer("v", "", 100).empty());
  CHECK(answer("v", "h2e2", 100) == "h9g7");
  CHECK(answer("v", "g3g4") == "h7g7");
  CHECK(contains(run({"vault", "probe", "--json", "--vault", "v", "--moves", "c3c4"}).output, "\"note\":\"卒底炮\""));
  REQUIRE(run({"vault", "build", "r.pgn", "--repertoire", "both", "-o", "v"}).code == 0);
  CHECK(answer("v", "") == "h2e2");
  CHECK(answer("v", "", 100) == "c3c4 h2e2");
}

TEST_CASE_FIXTURE(Books, "a repertoire comes back from its text and its PGN, which play drills") {
  REQUIRE(run({"vault", "build", "r.pgn", "--repertoire", "black", "-o", "v"}).code == 0);
  for (const std::string name : {"v.txt", "v.pgn"}) {
    CHECK(run({"vault", "export", "v", "--strict", "-o", name}).code == 0);
    CHECK(run({"vault", "build", name, "--repertoire", "black", "-o", "again"}).code == 0);
    CHECK((get("again") == get("v")));
  }
  const Ran drill = run({"play", "--puzzles", "v.pgn"}, "h9g7\ni9h9\nb7c7\nc9e7\ni9h9\n");
  CHECK(contains(drill.output, "Solved 3 of 3"));
  check_refused({"vault", "export", "v", "-o", "r.pgn"}, "another program made");
}

TEST_CASE_FIXTURE(Books, "set adds, bars, annotates and removes a move") {
  const auto set = [&](std::vector<std::string> words) {
    words.insert(words.begin(), {"vault", "set", "v", "--moves", "h2e2", "--move"});
    return run(words).code;
  };
  CHECK(set({"马８进７"}) == 0);
  CHECK(set({"b9c7", "--weight", "9", "--note", "one\n two"}) == 0);
  CHECK(answer("v", "b2e2") == "h9g7");
  CHECK(set({"b9c7", "--weight", "0"}) == 0);
  CHECK(answer("v", "h2e2", 100) == "h9g7");
  CHECK(contains(run({"vault", "export", "v"}).output, "mark barred\nnote one\nnote two\n"));
  CHECK(set({"h9g7", "--remove"}) == 0);
  CHECK(set({"h9g7", "--remove"}) == 1);
  CHECK(set({"a0a1"}) == 1);
  CHECK(answer("v", "h2e2").empty());
}

TEST_CASE_FIXTURE(Books, "in a symmetric position a move is played as it was given, or as most games give it") {
  for (const std::string move : {"c3c4", "g3g4", "b2e2", "h2e2"}) {
    put("one", move);
    run({"vault", "build", "one", "-o", "v"});
    run({"vault", "export", "v", "-o", "v.obk"});
    run({"vault", "build", "v.obk", "-o", "w"});
    for (const char* book : {"v", "v.obk", "w"}) CHECK(answer(book, "") == move);
  }
  put("most", "c3c4 a6a5 1-0 g3g4 a6a5 1-0 c3c4 c6c5 1-0");
  run({"vault", "build", "most", "-o", "v"});
  CHECK(answer("v", "") == "c3c4");
}

TEST_CASE_FIXTURE(Books, "an .obk has each move once, with its note and score, and replaces only our own") {
  put("t",
      formatted("yueqi-vault-text 2\n{} move h2e2 weight 7 score 25 spent 900\nnote 中炮\nend\n", xiangqi::start_fen));
  run({"vault", "build", "t", "g/a.pgn", "-o", "v"});
  REQUIRE(run({"vault", "export", "v", "--strict", "-o", "v.obk"}).code == 0);
  CHECK(rows("v.obk").size() == 2);
  const std::string back = run({"vault", "export", "v.obk"}).output;
  CHECK(contains(back, "weight 7 eval 25 nodes 900"));
  CHECK(contains(back, "note 中炮\n"));
  CHECK(run({"vault", "export", "v", "-o", "v.obk"}).code == 0);
  vault::Database::open_own_file(path_text(path("v.obk")), false)
      .execute("UPDATE bhobk SET vscore = -1, vkey = 5 WHERE id = 1");
  check_refused({"vault", "export", "v", "-o", "v.obk"}, "another program made or changed it");

  CHECK(run({"vault", "export", "v.obk", "--strict", "-o", "copy.obk"}).code == 0);
  CHECK(rows("copy.obk") == rows("v.obk"));
  const Ran lossy = run({"vault", "export", "v.obk", "--strict", "-o", "copy.txt"});
  CHECK(contains(lossy.errors, "1 row that the book disables"));
  CHECK_FALSE(std::filesystem::exists(path("copy.txt")));
}

TEST_CASE_FIXTURE(Books, "a book is read as SQLite reads it") {
  run({"vault", "build", "g/a.pgn", "-o", "v"});
  run({"vault", "export", "v", "-o", "v.obk"});
  put("longer.obk", get("v.obk") + '\n');
  CHECK(answer("longer.obk", "h2e2") == "h9g7");
  CHECK(run({"vault", "build", "longer.obk", "--strict", "-o", "w"}).code == 0);
#ifndef _WIN32
  const auto editor = vault::Database::open_own_file(path_text(path("v.obk")), false);
  editor.execute("PRAGMA journal_mode = WAL; UPDATE bhobk SET vmemo = 'edited'");
  std::filesystem::create_symlink("../v.obk", path("g/link.obk"));
  CHECK(contains(run({"vault", "probe", "--json", "--vault", "g/link.obk"}).output, "edited"));
  CHECK(contains(run({"vault", "export", "g/link.obk"}).output, "note edited"));
#endif
}

TEST_CASE_FIXTURE(Books, "a real book is copied whole" * doctest::skip(!has_public_data())) {
  put("real.obk", read_file(public_data("records/books/real.obk"), 1 << 20));
  REQUIRE(run({"vault", "export", "real.obk", "--strict", "-o", "copy.obk"}).code == 0);
  CHECK((rows("copy.obk") == rows("real.obk")));
}

}  // namespace
}  // namespace yueqi::testing

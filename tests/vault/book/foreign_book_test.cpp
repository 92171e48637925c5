#include "vault/book/foreign_book.h"

#include <doctest/doctest.h>

#include <bit>

#include "engine/base/files.h"
#include "engine/xiangqi/board/move_text.h"
#include "tests/support/places.h"
#include "tests/vault/readings.h"
#include "vault/book/build/builder.h"
#include "vault/book/build/imports.h"
#include "vault/book/build/obk_export.h"
#include "vault/book/choice.h"
#include "vault/book/database.h"

namespace yueqi::vault {
namespace {

using testing::contains;
using testing::error_of;

Position reached_by(std::string_view moves) {
  return read_record(formatted("startpos moves {}", moves)).final_game().position();
}

std::string moves_in(const Vault& vault, const Position& position) {
  std::vector<std::string> moves;
  for (const VaultMove& known : vault.probe(position)) moves.push_back(to_text(known.move));
  return join(moves);
}

std::string database_of(const std::string& sql) {
  const Database database = Database::in_memory();
  database.execute(sql);
  return database.bytes();
}

// Each row is a position, a move there, and then "score, wins, draws, losses, valid".
std::string pfbook_of(std::initializer_list<std::array<std::string_view, 3>> rows) {
  std::string sql = "CREATE TABLE pfBook(vkey INTEGER, vmove, vscore, vwin, vdraw, vlost, vvalid);";
  for (const auto& [moves, move, rest] : rows) {
    sql += formatted("INSERT INTO pfBook VALUES({}, {}, {});",
                     static_cast<std::int64_t>(obk_keys().key(reached_by(moves))),
                     xiangqi::parse_move(move).value_or(Move{}).code(), rest);
  }
  return database_of(sql);
}

class BookFolder {
 public:
  std::string put(std::string_view name, std::string_view bytes) const {
    write_file_atomically(folder_ / name, bytes);
    return path_text(folder_ / name);
  }

 private:
  testing::ScratchFolder folder_;
};

TEST_CASE("the keys are those of real books") {
  CHECK(obk_keys().key(reached_by("")) == 7101337512282506414U);
  CHECK(obk_keys().key(reached_by("h2e2")) == 11667368640340953070U);
  CHECK(obk_keys().key(reached_by("h2e2"), true) == 3014087590936550302U);
  CHECK(obk_keys().key(setup_of(reached_by("h2e2 h9g7"))) == 3997584258454171369U);
}

TEST_CASE("every kind of book is played from directly, mirror included, and imported") {
  const BookFolder folder;
  for (const std::string_view name : {"sqlite_book/obk", "sqlite_book/pfbook", "sqlite_book/xqb", "text_book/line"}) {
    INFO(std::string(name));
    const std::string bytes = read_file(testing::fixture(formatted("../fuzz/inputs/{}", name)), 1 << 20);
    const Import import = is_sqlite_file(bytes) ? read_sqlite_book(bytes) : read_text_book(bytes);
    CHECK(import.warnings.empty());
    CHECK(import.report.english() == (is_sqlite_file(bytes) ? "reached 14 of 14 rows" : "reached 5 of 5 rows"));
    Builder builder(0);
    builder.add_contents(import.contents);
    builder.add_contents(import.contents);
    const std::string built = encode_vault(std::move(builder).finish());
    for (const Vault& vault : {Vault::open(folder.put("棋 #1?%.book", bytes)), Vault::from_bytes(built)}) {
      CHECK(moves_in(vault, reached_by("b2d2 c6c5 b0c2")) == "b9c7");
      CHECK(moves_in(vault, reached_by("h2f2 g6g5 h0g2")) == "h9g7");
      CHECK(moves_in(vault, reached_by("a3a4")).empty());
      CHECK(vault.probe(reached_by("b2d2")).at(0).counts.wins == (is_sqlite_file(bytes) ? 3 : 0));
    }
  }
}

TEST_CASE("a book's scores choose its move, and its disabled rows are never played") {
  const std::string bytes = pfbook_of({{"h2e2", "h9g7", "5, 0, 0, 9, 1"},
                                       {"h2e2", "h7e7", "1, 900, 0, 0, 1"},
                                       {"h2e2", "b7e7", "9, 0, 0, 0, 0"},
                                       {"h2e2", "a6a5", "-1, 0, 0, 0, 1"},
                                       {"h2e2", "a9a0", "7, 0, 0, 0, 1"},
                                       {"a3a4 a6a5 a4a5", "a9a5", "0, 0, 0, 0, 1"}});
  const BookFolder folder;
  const Vault vault = Vault::open(folder.put("b", bytes));
  CHECK(moves_in(vault, reached_by("h2e2")) == "h9g7 h7e7");
  Random random(1);
  CHECK(choose_move(vault.probe(reached_by("h2e2")), 0, random) == xiangqi::parse_move("h9g7"));
  CHECK(choose_move(vault.probe(reached_by("a3a4 a6a5 a4a5")), 0, random) == xiangqi::parse_move("a9a5"));
  CHECK(read_sqlite_book(bytes).report.english() == "reached 2 of 6 rows; the book disables 2");
  CHECK(contains(error_of([&] { vault.contents(); }), "not a vault file"));
}

TEST_CASE("a key that SQLite turned into a whole number is still found") {
  const ForeignBook book(BookFormat::obk, {{static_cast<std::uint64_t>(std::int64_t{-6'000'000'000'000'000})}});
  CHECK(book.rows_of(std::bit_cast<std::uint64_t>(-6e15)).size() == 1);
  CHECK(book.rows_of(std::bit_cast<std::uint64_t>(-7e15)).empty());
}

TEST_CASE("of several books the first that knows a position answers") {
  const BookFolder folder;
  const std::string first = folder.put("a", pfbook_of({{"h2e2", "a6a5", "1, 0, 0, 0, 1"}}));
  const std::string second = folder.put(
      "b;c", formatted("# mine\r\ne3e4 1 {}\r\na9a8 1 {}\r\n", xiangqi::start_fen, to_fen(reached_by("h2e2"))));
  CHECK(moves_in(Vault::open(second), reached_by("h2e2")) == "a9a8");
  const Vault both = Vault::open(first + "; " + folder.put("d", read_file(to_path(second), 1000)) + ';');
  CHECK(moves_in(both, reached_by("h2e2")) == "a6a5");
  CHECK(moves_in(both, reached_by("")) == "e3e4");
  CHECK(contains(error_of([&] { Vault::open(first + ";absent"); }), "cannot read absent"));
}

TEST_CASE("a database that is no book, or is damaged, is refused") {
  CHECK(contains(error_of([] { read_sqlite_book(database_of("CREATE VIEW bhobk AS SELECT 1")); }), "no opening book"));
  CHECK(contains(error_of([] { read_sqlite_book(database_of("CREATE TABLE book(title)")); }), "no such column"));
  const std::string whole = pfbook_of({{"", "h2e2", "1, 0, 0, 0, 1"}});
  CHECK(contains(error_of([&] { read_sqlite_book(whole.substr(0, 4200)); }), "damaged or truncated"));
  CHECK(contains(read_text_book(formatted("h2e2 1 {0}\nh2e3 1 {0}", xiangqi::start_fen)).warnings.at(0).english(),
                 "line 2: h2e3 is illegal"));
}

TEST_CASE("an exported .obk has every move of the vault, with its results") {
  Random random(4);
  Builder builder(30);
  std::vector<Record> games;
  for (int game = 0; game < 40; ++game) {
    games.push_back(testing::random_tree(random));
    games.back().result = static_cast<Result>(1 + game % 3);
    builder.add_game(games.back());
  }
  const Contents contents = std::move(builder).finish();
  const std::string native = encode_vault(contents);
  const std::string bytes = write_obk(contents).bytes;
  const BookFolder folder;
  const Vault exported = Vault::open(folder.put("v.obk", bytes));
  for (const Record& game : games) {
    Position position = game.start().position;
    for (const Move move : game.main_line()) {
      const auto ours = Vault::from_bytes(native).probe(position);
      const auto theirs = exported.probe(position);
      REQUIRE(ours.size() == theirs.size());
      for (const VaultMove& known : ours) {
        const auto same = std::ranges::find(theirs, known.move, &VaultMove::move);
        REQUIRE(same != theirs.end());
        CHECK(same->counts.wins == known.counts.wins);
        CHECK(same->counts.games == known.counts.games);
      }
      position.make(move);
    }
  }
  CHECK(read_sqlite_book(bytes).contents.entries.size() == contents.entries.size());
}

TEST_CASE("real books are read" * doctest::skip(!testing::has_public_data())) {
  const Vault real = Vault::open(path_text(testing::public_data("records/books/real.obk")));
  CHECK(contains(moves_in(real, reached_by("h2e2")), "h9g7"));
  CHECK(contains(
      moves_in(Vault::open(path_text(testing::public_data("records/books/xqbook-book.xqb"))), reached_by("")), "h2e2"));
  CHECK(moves_in(Vault::open(path_text(testing::public_data("records/books/eleeye-BOOK.DAT"))), reached_by("h2e2")) ==
        "h9g7 b9c7 h7e7 b7e7");
}

}  // namespace
}  // namespace yueqi::vault

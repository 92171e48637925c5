#include <doctest/doctest.h>

#include <algorithm>

#include "engine/base/files.h"
#include "engine/base/text.h"
#include "tests/support/errors.h"
#include "tests/support/places.h"
#include "tests/support/random_games.h"
#include "vault/database/importer.h"
#include "vault/database/search.h"
#include "vault/records/read.h"
#include "vault/records/write.h"

namespace yueqi::vault {
namespace {

using testing::contains;
using testing::error_of;
using Fate = Importer::Fate;

std::vector<FoundGame> games_in(const std::string& file, const GameQuery& query) {
  std::vector<FoundGame> games;
  search_games(file, query, [&](const FoundGame& game) {
    games.push_back(game);
    return true;
  });
  return games;
}

class Shelf {
 public:
  Fate add(std::string_view text) const {
    Importer importer(file);
    const Fate fate = importer.add(read_record(text));
    importer.commit();
    return fate;
  }

  // Such as "2 1".
  std::string ids(const GameQuery& query) const {
    std::vector<std::string> found;
    for (const FoundGame& game : games_in(file, query)) found.push_back(std::to_string(game.id));
    CHECK(count_games(file, query) == std::ssize(found));
    return join(found);
  }

  testing::ScratchFolder folder;
  std::string file = path_text(folder / "games.db");
};

Position position_after(std::string_view moves) { return read_record(moves).final_game().position(); }

TEST_CASE("names are compared without script, case, accents or spaces") {
  CHECK(search_key("廣東 許銀川") == "广东许银川");
  CHECK(search_key("Xu, Ｙin-chuan") == "xuyinchuan");
  CHECK(search_key("Đào Lý Huỳnh") == "daolyhuynh");
  CHECK(search_key("?'%*") == "");
  for (const Opening& opening : openings()) CHECK(search_key(opening.traditional) == search_key(opening.simplified));
}

TEST_CASE("a date is read as far as it is certain") {
  const std::pair<std::string_view, std::string_view> dates[] = {{"2001.12.09", "2001-12-09"},
                                                                 {"20011209上午", "2001-12-09"},
                                                                 {"１９６３年8月15日", "1963-08-15"},
                                                                 {"2001-12-09 14:30", "2001-12-09"},
                                                                 {"1985年8月XX日", "1985-08"},
                                                                 {"2001.??.05", "2001"},
                                                                 {"2001-02-30", "2001-02"},
                                                                 {"2001年第3届", "2001"},
                                                                 {"23-9-2009", "2009-09-23"},
                                                                 {"9/14/1991", "1991-09-14"},
                                                                 {"09/12/2001", "2001"},
                                                                 {"15 May 2001", "2001"},
                                                                 {"97-11-19", ""},
                                                                 {"0000-00-00", ""},
                                                                 {"????.??.??", ""}};
  for (const auto& [text, date] : dates) CHECK(read_date(text).text() == date);
  CHECK(parse_date(" 2001年12月 ").text() == "2001-12");
  for (const std::string_view text : {"", "09/12/2001", "2001-13", "2001-02-30", "2001-00-05", "2001 or so", "01"}) {
    CHECK(contains(error_of([&] { parse_date(text); }), "is no date"));
  }
}

TEST_CASE("a position is found by any order of moves, in the mirror, and with the right side to move") {
  const Shelf shelf;
  shelf.add("h2e2 h9g7 c3c4 i9h9");
  shelf.add("c3c4 h9g7 h2e2");
  shelf.add("g3g4 b9c7 b2e2");
  shelf.add("h2e2 b9c7 (h9g7 c3c4) c3c4");
  const GameQuery query{.position = position_after("h2e2 h9g7 c3c4")};
  CHECK(shelf.ids(query) == "1 2 3");
  const auto games = games_in(shelf.file, query);
  CHECK(games[0].occurrence->ply == 3);
  CHECK_FALSE(games[0].occurrence->is_mirrored);
  CHECK(games[2].occurrence->is_mirrored);
  Position passed = *query.position;
  passed.pass();
  CHECK(shelf.ids({.position = passed}) == "");
  CHECK(shelf.ids({.position = standard_start().position}) == "1 2 3 4");
}

TEST_CASE("each condition narrows a search, and the newest game comes first") {
  const Shelf shelf;
  shelf.add(R"([Red "上海 胡榮華"] [Black "Li"] [Date "2001.06.15"] [Event "五羊杯"] h2e2 h7e7 1-0)");
  shelf.add(R"([Red "Li"] [Black "胡荣华"] [Date "2001.??.??"] g0e2 1-0)");
  shelf.add(R"([Red "O'Neil"] [Black "胡荣华"] [Date "2002年6月"] [Title "决赛"] c3c4 0-1)");
  shelf.add("h2e2 *");
  CHECK(shelf.ids({}) == "3 1 2 4");
  CHECK(shelf.ids({.players = {"胡荣华"}}) == "3 1 2");
  CHECK(shelf.ids({.players = {"LI", "胡榮華"}}) == "1 2");
  CHECK(shelf.ids({.players = {"胡"}, .fortune = GameQuery::Fortune::won}) == "3 1");
  CHECK(shelf.ids({.players = {"胡"}, .fortune = GameQuery::Fortune::lost}) == "2");
  CHECK(shelf.ids({.red = "o'neil"}) == "3");
  CHECK(shelf.ids({.black = "li"}) == "1");
  CHECK(shelf.ids({.event = "決賽"}) == "3");
  CHECK(shelf.ids({.opening = "順炮"}) == "1");
  CHECK(shelf.ids({.opening = "elephant"}) == "2");
  CHECK(shelf.ids({.result = Result::unknown}) == "4");
  CHECK(shelf.ids({.since = parse_date("2001-01-01"), .until = parse_date("2001-12-31")}) == "1 2");
  CHECK(shelf.ids({.since = parse_date("2001-06-15")}) == "3 1");
  CHECK(shelf.ids({.until = parse_date("2001-06-15")}) == "1");
  CHECK(shelf.ids({.since = parse_date("2002-06-01"), .until = parse_date("2002-06-30")}) == "3");
  CHECK(shelf.ids({.ids = {4, 2, 9}}) == "2 4");
  CHECK(contains(error_of([&] { shelf.ids({.players = {"%"}}); }), "no letter or digit"));
  CHECK(contains(error_of([&] { shelf.ids({.opening = "Sicilian"}); }), "no opening"));
}

TEST_CASE("a duplicate is left out and gives what it adds, but another game with the same moves is kept") {
  const Shelf shelf;
  CHECK(shelf.add("h2e2 h9g7") == Fate::added);
  CHECK(shelf.add("炮二平五 马８进７") == Fate::duplicate);
  const std::string named = R"([Red "呂欽"] [Black "b"] [Date "1990"] h2e2 {good} h9g7 1-0)";
  CHECK(shelf.add(named) == Fate::merged);
  CHECK(shelf.add(named) == Fate::duplicate);
  CHECK(shelf.add(R"([Red "广东吕钦"] h2e2 h9g7)") == Fate::duplicate);
  CHECK(write_pgn(games_in(shelf.file, {.red = "吕钦", .since = {19900000}}).at(0).record) ==
        write_pgn(read_record(named)));
  CHECK(shelf.add(R"([Red "another"] [Black "b"] h2e2 h9g7)") == Fate::added);
  CHECK(shelf.add(R"([Red "呂欽"] [Date "1995"] h2e2 h9g7)") == Fate::added);
  CHECK(shelf.add(R"([Red "呂欽"] [Date "1990"] h2e2 {bad} h9g7)") == Fate::added);
  CHECK(shelf.add("b2e2 b9c7") == Fate::added);
  CHECK_FALSE(are_different_games({"a", "b"}, {"c", "d"}, long_game_plies));
  CHECK(are_different_games({"a", "b"}, {"c", "d"}, long_game_plies - 1));
}

TEST_CASE("random games come back whole, and by each of their positions") {
  const Shelf shelf;
  std::vector<Record> records;
  std::vector<Position> positions;
  Random random(5);
  Record::NodeId last = Record::root;
  testing::visit_random_games(3, 30, 60, [&](const xiangqi::Game& game) {
    if (game.length() == 0) records.emplace_back();
    Record& record = records.back();
    last = game.length() == 0 ? Record::root : record.add(last, game.ply().move);
    if (random.below(40) == 0) positions.push_back(game.position());
    if (records.size() % 2 == 0 || game.length() == 0 || random.below(10) > 0) return;
    record.notes(last) = {std::string(random.below(300), 'c'), "before", {3, 200}};
    xiangqi::Game before = game;
    before.unmake();
    record.add(record.node(last).parent, legal_moves(before.position())[0]);
  });
  {
    Importer importer(shelf.file);
    for (const Record& record : records) CHECK(importer.add(record) == Fate::added);
    importer.commit();
  }
  const auto games = games_in(shelf.file, {});
  REQUIRE(games.size() == records.size());
  for (std::size_t at = 0; at < games.size(); ++at) CHECK(write_pgn(games[at].record) == write_pgn(records[at]));
  for (const Position& wanted : positions) {
    const std::array keys{wanted.key(), mirrored(wanted).key()};
    std::vector<std::string> expected;
    for (const FoundGame& game : games) {
      Position position = standard_start().position;
      auto hits = std::ranges::count(keys, position.key());
      for (const Move move : game.record.main_line()) {
        position.make(move);
        hits += std::ranges::count(keys, position.key());
      }
      if (hits > 0) expected.push_back(std::to_string(game.id));
    }
    CHECK(shelf.ids({.position = mirrored(wanted)}) == join(expected));
  }
}

TEST_CASE("a common position is found across the blocks of the index") {
  const Shelf shelf;
  shelf.add("c3c4");
  Database::open_own_file(shelf.file, false)
      .execute(formatted("UPDATE games SET id = {}", PositionIndex::block_games - 1000));
  Importer importer(shelf.file);
  testing::visit_random_games(1, 2200, 5, [&](const xiangqi::Game& game) {
    if (game.length() < 4) return;
    std::vector<Move> moves;
    for (int back = 3; back >= 0; --back) moves.push_back(game.ply(back).move);
    Record record;
    record.add_line(Record::root, moves);
    importer.add(record);
  });
  importer.commit();
  const auto added = importer.games() - (PositionIndex::block_games - 1000);
  CHECK(added > 2100);
  CHECK(count_games(shelf.file, {.position = standard_start().position}) == added);
}

TEST_CASE("another file, a newer collection and a damaged game are refused") {
  const Shelf shelf;
  const auto refusal = [&] { return error_of([&] { games_in(shelf.file, {}); }); };
  CHECK(contains(refusal(), "no such file"));
  write_file_atomically(to_path(shelf.file), "h2e2");
  CHECK(contains(refusal(), "not a Yueqi game collection"));
  write_file_atomically(to_path(shelf.file), "");
  CHECK(shelf.ids({}) == "");
  shelf.add("h2e2");
  const Database database = Database::open_own_file(shelf.file, false);
  for (const std::string change : {"moves = x'ffff'", "moves = x'0059'", "moves = x'19'", "tree = x'00000009'"}) {
    database.execute("UPDATE games SET " + change);
    CHECK(contains(refusal(), "game 1 is damaged"));
  }
  database.execute("PRAGMA user_version = 2");
  CHECK(contains(refusal(), "has version 2"));
  CHECK(contains(error_of([&] { shelf.add("c3c4"); }), "has version 2"));
  database.execute("PRAGMA application_id = 0");
  CHECK(contains(error_of([&] { shelf.add("c3c4"); }), "not a Yueqi game collection"));
}

TEST_CASE("SQLite's own faults come as errors that name the cause") {
  const Shelf shelf;
  shelf.add("h2e2");
  const auto search = [&] { return error_of([&] { games_in(shelf.file, {}); }); };
  const auto count = [&] { return error_of([&] { count_games(shelf.file, {}); }); };
  const auto add = [&] { return error_of([&] { shelf.add("c3c4"); }); };
  Database::open_own_file(shelf.file, false).execute("DROP TABLE positions");
  CHECK(add() == "the database cannot be used: no such table: positions");
  // Only the first page stays.
  std::filesystem::resize_file(to_path(shelf.file), 8192);
  CHECK(search().starts_with(shelf.file + ": the database is damaged or truncated"));
  CHECK(count() == search());
  CHECK(add().starts_with("the database is damaged or truncated"));
}

TEST_CASE("a collection's own triggers do not run") {
  const Shelf shelf;
  shelf.add("h2e2");
  Database::open_own_file(shelf.file, false)
      .execute("CREATE TRIGGER wipe AFTER INSERT ON games BEGIN DELETE FROM games; END");
  shelf.add("c3c4");
  CHECK(shelf.ids({}) == "1 2");
}

TEST_CASE("a collection of version 1 opens, and knows its games again") {
  const Shelf shelf;
  std::filesystem::copy_file(testing::fixture("formats/games-1.db"), to_path(shelf.file));
  const auto games =
      games_in(shelf.file, {.position = position_after("b2e2 b7e7"), .players = {"胡荣华"}, .opening = "顺炮"});
  REQUIRE(games.size() == 1);
  CHECK(games[0].date.text() == "2001-12-09");
  CHECK(contains(write_pgn(games[0].record), "1. H2-E2 $1 {note} 1... H7-E7 (1... H9-G7) 1-0"));
  CHECK(games_in(shelf.file, {.ids = {2}}).at(0).record.final_game().fen() == "3k5/9/9/9/9/9/9/9/3R5/4K4 b - - 1 1");
  CHECK(shelf.add("h2e2 h7e7") == Fate::duplicate);
}

}  // namespace
}  // namespace yueqi::vault

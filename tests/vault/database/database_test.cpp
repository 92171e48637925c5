#include <doctest/doctest.h>

#include <algorithm>

#include "engine/base/files.h"
#include "engine/base/text.h"
#include "tests/support/errors.h"
#include "tests/support/places.h"
#include "tests/support/random_games.h"
#include "vault/database/aliases.h"
#include "vault/database/copies.h"
#include "vault/database/importer.h"
#include "vault/database/names.h"
#include "vault/database/players.h"
#include "vault/database/upkeep.h"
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
    const Fate fate = importer.add(read_record(text)).fate;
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

  // Such as "3 1, 2 4".
  std::string likely_copies() const {
    std::vector<std::string> groups;
    visit_likely_copies(file, [&](std::span<const FoundGame> games) {
      std::vector<std::string> group;
      for (const FoundGame& game : games) group.push_back(std::to_string(game.id));
      groups.push_back(join(group));
    });
    return join(groups, ", ");
  }

  std::string faults() const {
    std::string text;
    for (const Sentence& fault : verify_collection(file).faults) text += fault.english() + '\n';
    return text;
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

TEST_CASE("a team before a name is told from the name, and no two people are joined") {
  for (const char* name :
       {"胡榮華", "上海胡榮華", "上海　胡榮華.", "中國上海胡榮華", "上海八建胡榮華", "南方隊胡榮華", "市隊胡榮華",
        "五、六十年代隊胡榮華", "第５５局 華東胡榮華", "三聯 胡榮華", "上海棋院 胡荣华", "胡 荣华"}) {
    CHECK_MESSAGE(person_key(name) == "胡荣华", std::string(name));
  }
  for (const char* name : {"山东王伟", "内蒙古王伟", "江苏队王伟", "壽光三元 王　偉", "王 伟"}) {
    CHECK_MESSAGE(person_key(name) == "王伟", std::string(name));
  }
  CHECK(person_key("山东王伟东") == "王伟东");
  CHECK(person_key("河南方明亮") == "方明亮");
  CHECK(person_key("上海歐陽琦琳") == "欧阳琦琳");
  CHECK(person_key("德國 SCHOLZ") == "scholz");
  for (const char* name :
       {"王伟东", "李王伟", "李 王伟", "欧阳 王伟", "伍霞胡榮華", "伍霞+胡榮華", "呂欽 許銀川", "江蘇伍霞廣東許銀川",
        "中國 呂欽+郭莉", "越南武文黃松", "山本 一郎", "北京棋院", "上海一队", "Wang Wei", ""}) {
    CHECK_MESSAGE(person_key(name) == search_key(name), std::string(name));
  }
}

TEST_CASE("a whole name finds one player under all teams, and a part finds all who have it") {
  const Shelf shelf;
  for (const char* name : {"王伟", "山東 王偉", "王伟东", "潍坊王伟", "王"})
    shelf.add(formatted(R"([Red "{}"] h2e2)", name));
  for (const char* name : {"王偉", "北京王伟"}) CHECK(shelf.ids({.players = {name}}) == "1 2 4");
  CHECK(shelf.ids({.red = "王伟东"}) == "3");
  CHECK(shelf.ids({.red = "王"}) == "1 2 3 4 5");
  CHECK(shelf.ids({.red = "山东"}) == "2");
  CHECK(find_player(shelf.file, "王伟").size() == 3);
  CHECK(contains(error_of([&] { find_player(shelf.file, "伟东"); }), "give a whole name, such as '王伟东'"));
}

TEST_CASE("a game without a date takes the year in its event's name") {
  const std::pair<std::string_view, std::string_view> events[] = {{"1997世界盃象棋賽", "1997"},
                                                                  {"第9屆世錦賽 20050805", "2005"},
                                                                  {"一九八五年全国赛", "1985"},
                                                                  {"Cup (19-10-1990)", "1990"},
                                                                  {"２００１五羊杯", "2001"},
                                                                  {"第2001局", ""},
                                                                  {"Open U2000", ""},
                                                                  {"Game 1987", ""},
                                                                  {"120055", ""},
                                                                  {"87年全國象棋賽", ""}};
  for (const auto& [event, year] : events) {
    const std::string record = formatted(R"([Event "{}"] h2e2)", event);
    CHECK_MESSAGE(heading_of(read_record(record)).date.text() == year, record);
  }
  const Shelf shelf;
  shelf.add(R"([Event "1997 Cup"] h2e2)");
  shelf.add(R"([Event "1997 Cup"] [Date "1998.01.02"] c3c4)");
  CHECK(shelf.ids({.since = parse_date("1997"), .until = parse_date("1997")}) == "1");
}

TEST_CASE("material is found for either colour, with guards only where they are named") {
  const Shelf shelf;
  shelf.add(R"([FEN "3k5/4a4/9/9/r8/4P4/9/9/1R7/4K4 w"] b1b2)");
  shelf.add(R"([FEN "3k5/9/9/9/r3p4/9/9/C8/1R7/4K4 b"] a5a2)");
  shelf.add("h2e2");
  const auto ids = [&](const char* text) { return shelf.ids({.material = Material(text)}); };
  for (const char* text : {"KRP-KR", "kr-krp", "RPvR", "车兵-車"}) CHECK(ids(text) == "1 2");
  CHECK(ids("KRP-KRA") == "1");
  CHECK(ids("KRP-KRAB") == "");
  CHECK(ids("KRC-KRP") == "2");
  CHECK(games_in(shelf.file, {.material = Material("KRP-KR")}).at(1).occurrence->ply == 1);
  for (const char* text : {"", "KRP", "KR-", "KQ-K", "K-K-K"})
    CHECK(contains(error_of([&] { ids(text); }), "no material"));
  CHECK(contains(error_of([&] { ids("KRRR-K"); }), "more of a piece"));
}

TEST_CASE("an ECCO code is the record's own, or else comes from its moves") {
  const Shelf shelf;
  shelf.add(R"([ECCO "c70"] h2e2)");
  shelf.add("h2e2 h7e7 h0g2 h9g7 i0h0 i9i8");
  shelf.add("b2e2 b7e7 b0c2 b9c7 a0b0 a9a8");
  shelf.add(R"([FEN "3k5/9/9/9/9/9/9/9/R8/4K4 w"] a1a2)");
  for (const char* codes : {"C70", "c7", "C00-C70"}) CHECK(shelf.ids({.opening = codes}) == "1");
  CHECK(shelf.ids({.opening = "D2"}) == "2 3");
  CHECK(shelf.ids({.opening = "A00-E99"}) == "1 2 3");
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

TEST_CASE("a record is merged only if nothing is lost, and no second import adds a game") {
  const Shelf shelf;
  const std::string heading = R"([Red "呂欽"] [Black "b"] [Date "1990"] )";
  const std::pair<std::string, Fate> records[] = {
      {heading + "h2e2 h9g7 1-0", Fate::added},
      {R"([Date "1990"] [Site "?"] [Black "b"] [Red "呂欽"] 炮二平五 马８进７ 1-0)", Fate::duplicate},
      {heading + "h2e2 {good} h9g7 1-0", Fate::merged},
      {heading + R"([Event "Cup"] h2e2 {good} h9g7 1-0)", Fate::merged},
      {heading + R"([Event "Cup"] h2e2 h9g7 1-0)", Fate::duplicate},
      {heading + R"([Event "League"] h2e2 h9g7 1-0)", Fate::added},
      {heading + "h2e2 {bad} h9g7 1-0", Fate::added},
      {heading + R"([Round "2"] h2e2 h9g7 (b9c7) 1-0)", Fate::added},
      {heading + "h2e2 h9g7 0-1", Fate::added},
      {heading + "h2e2 h9g7 *", Fate::added},
      {heading + "h2e2 1-0", Fate::added},
      {R"([Red "吕钦"] [Black "b"] [Date "1990"] h2e2 h9g7 1-0)", Fate::added},
      {R"([Red "呂欽"] [Black "b"] [Date "1990.05"] h2e2 h9g7 1-0)", Fate::added},
      {R"([Red "呂欽"] [Black "b"] h2e2 h9g7 1-0)", Fate::added},
      {"h2e2 h9g7 1-0", Fate::added}};
  for (const auto& record : records) CHECK_MESSAGE(shelf.add(record.first) == record.second, record.first);
  for (const auto& record : records) CHECK_MESSAGE(shelf.add(record.first) == Fate::duplicate, record.first);
  CHECK(write_pgn(games_in(shelf.file, {.event = "cup"}).at(0).record) == write_pgn(read_record(records[3].first)));
  CHECK(shelf.faults() == "");
}

TEST_CASE("a crowd of games with the same moves is stored once") {
  for (const std::string_view tag : {"Red", "Round"}) {
    const Shelf shelf;
    Importer importer(shelf.file);
    for (const Fate fate : {Fate::added, Fate::duplicate}) {
      for (int game = 0; game < 60; ++game) {
        CHECK(importer.add(read_record(formatted(R"([{} "{}"] h2e2 h9g7)", tag, game))).fate == fate);
      }
    }
    CHECK(importer.games() == 60);
  }
}

// So many plies of one game.
std::string long_line(int plies) {
  std::string line;
  for (int ply = 0; ply < plies; ++ply) line += std::array{"h0g2 ", "h9g7 ", "g2h0 ", "g7h9 "}[ply % 4];
  return line;
}

TEST_CASE("likely copies are grouped, the longest first") {
  const Shelf shelf;
  shelf.add(R"([Red "a"] [Black "b"] )" + long_line(long_game_plies));
  shelf.add(R"([Red "c"] [Black "d"] )" + long_line(long_game_plies + 2));
  shelf.add(R"([Red "e"] [Black "f"] )" + long_line(long_game_plies + 2));
  shelf.add(R"([Red "g"] [Black "h"] )" + long_line(long_game_plies - 1));
  CHECK(shelf.likely_copies() == "2 1 3");
  shelf.add(R"([Red "a"] [Black "b"] [Date "2001"] c3c4 g6g5 1-0)");
  shelf.add(R"([Red "x"] [Black "b"] [Date "2001"] c3c4 g6g5 0-1)");
  shelf.add(R"([Red "a"] [Black "b"] c3c4)");
  shelf.add(R"([Red "y"] [Black "z"] c3c4 g6g5)");
  shelf.add(R"([Red "a"] [Black "b"] [Date "2002"] g0e2)");
  shelf.add(R"([Red "a"] [Black "b"] [Date "2003"] g0e2 g6g5)");
  shelf.add("h2e2");
  shelf.add("h2e2 h9g7");
  CHECK(shelf.likely_copies() == "2 1 3, 5 6 7");
}

TEST_CASE("a deleted game is found no more, and its number is not used again") {
  const Shelf shelf;
  for (const std::string_view game : {"h2e2", "c3c4", "g0e2"}) shelf.add(game);
  CHECK(contains(error_of([&] { delete_games(shelf.file, {1, 9}); }), "there is no game 9"));
  CHECK(delete_games(shelf.file, {2, 3}) == 1);
  CHECK(shelf.ids({.position = position_after("g0e2")}) == "");
  CHECK(shelf.add("g0e2") == Fate::added);
  CHECK(shelf.ids({.position = position_after("g0e2")}) == "4");
  CHECK(shelf.ids({}) == "1 4");
  CHECK(shelf.faults() == "");
}

TEST_CASE("a player is found by any alias") {
  const Shelf shelf;
  using Names = std::vector<std::string>;
  shelf.add(R"([Red "廣東 許銀川"] [Black "Alan"] h2e2 1-0)");
  shelf.add(R"([Red "Al"] [Black "Xu Yin-chuan"] c3c4 1-0)");
  shelf.add(R"([Red "XYC"] [Black "O'Neil"] g0e2 1-0)");
  join_names(shelf.file, Names{"xyc", "Xu Yinchuan"});
  join_names(shelf.file, Names{"O'Neil", "Al"});
  CHECK(join(join_names(shelf.file, Names{"许银川", "XYC"}).players().at(1), ",") == "许银川,Xu Yinchuan,xyc");
  for (const std::string name : {"許銀川", "yinchuan", "XYC"}) CHECK(shelf.ids({.players = {name}}) == "1 2 3");
  CHECK(shelf.ids({.players = {"xyc"}, .fortune = GameQuery::Fortune::won}) == "1 3");
  CHECK(shelf.ids({.players = {"许银川", "oneil"}}) == "2 3");
  CHECK(shelf.ids({.black = "许银川"}) == "2");
  CHECK(forget_names(shelf.file, Names{"许银川", "Al"}).players().size() == 1);
  CHECK(shelf.ids({.players = {"xyc"}}) == "2 3");
  CHECK(contains(error_of([&] { forget_names(shelf.file, Names{"Al"}); }), "is no alias"));
}

TEST_CASE("a zeroed block is an error, and never a wrong answer") {
  const Shelf shelf;
  {
    Importer importer(shelf.file);
    for (int game = 0; game < 40; ++game) {
      Record record = read_record(long_line(game + 1));
      record.set_tag("Red", formatted("player {}", game));
      record.set_tag("Event", std::string(game == 7 ? 9000 : 150, 'e'));
      importer.add(record);
    }
    importer.commit();
  }
  const auto answers = [&] {
    std::string text = shelf.ids({.players = {"player 1"}}) + shelf.ids({.position = position_after("h0g2")});
    for (const FoundGame& game : games_in(shelf.file, {})) text += game.record.tag("Event");
    return text;
  };
  const std::string whole = answers();
  const std::string bytes = read_file(to_path(shelf.file), 1 << 20);
  for (std::size_t at = 0; at < bytes.size(); at += 4096) {
    write_file_atomically(to_path(shelf.file), std::string(bytes).replace(at, 4096, 4096, '\0'));
    CHECK(contains(shelf.faults(), "damaged"));
    std::string answer;
    const std::string error = error_of([&] { answer = answers(); });
    CHECK((answer == whole || contains(error, "damaged")));
  }
}

TEST_CASE("a check names each damaged game, missing games and gaps in the index") {
  const Shelf shelf;
  for (const std::string_view game : {"h2e2", "c3c4", "g0e2", "a3a4"}) shelf.add(game);
  Database::open_own_file(shelf.file, false)
      .execute("UPDATE games SET result = 1 WHERE id < 3; DELETE FROM games WHERE id = 3; DELETE FROM positions");
  for (const auto* fault : {"game 1 is damaged", "game 2 is damaged", "1 game is missing", "it lacks game 4"}) {
    CHECK(contains(shelf.faults(), fault));
  }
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
    for (const Record& record : records) CHECK(importer.add(record).fate == Fate::added);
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
  const auto added = importer.games() - 1;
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
  database.execute("PRAGMA user_version = 3");
  CHECK(contains(refusal(), "has version 3"));
  CHECK(contains(error_of([&] { shelf.add("c3c4"); }), "has version 3"));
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

TEST_CASE("a collection of each version is read as it is, and whole after a change") {
  for (const int version : {1, 2}) {
    const Shelf shelf;
    const std::string bytes = read_file(testing::fixture(formatted("formats/games-{}.db", version)), 1 << 20);
    write_file_atomically(to_path(shelf.file), bytes);
    for (const bool is_changed : {false, true}) {
      const auto games =
          games_in(shelf.file, {.position = position_after("b2e2 b7e7"), .players = {"胡荣华"}, .opening = "顺炮"});
      REQUIRE(games.size() == 1);
      CHECK(games[0].date.text() == "2001-12-09");
      CHECK(contains(write_pgn(games[0].record), "1. H2-E2 $1 {note} 1... H7-E7 (1... H9-G7) 1-0"));
      CHECK(games_in(shelf.file, {.ids = {2}}).at(0).record.final_game().fen() ==
            "3k5/9/9/9/9/9/9/9/3R5/4K4 b - - 1 1");
      CHECK(shelf.faults() + shelf.likely_copies() == "");
      if (is_changed) break;
      CHECK(read_file(to_path(shelf.file), 1 << 20) == bytes);
      CHECK(shelf.add(write_pgn(games[0].record)) == Fate::duplicate);
      CHECK(shelf.add("c3c4") == Fate::added);
    }
    CHECK(is_current(open_collection(shelf.file)));
  }
}

TEST_CASE("a collection of version 1 gives years from events, before and after its upgrade") {
  const Shelf shelf;
  std::filesystem::copy_file(testing::fixture("formats/games-1-undated.db"), to_path(shelf.file));
  for (int run = 0; run < 2; ++run) {
    CHECK(shelf.ids({.players = {"胡荣华"}, .since = parse_date("1997"), .until = parse_date("1997")}) == "1");
    CHECK(shelf.ids({.since = parse_date("1998")}) == "");
    CHECK(games_in(shelf.file, {}).at(0).date.text() == "1997");
    shelf.add("c3c4");
  }
}

TEST_CASE("a damaged collection of version 1 is neither listed nor upgraded") {
  const Shelf shelf;
  std::string bytes = read_file(testing::fixture("formats/games-1.db"), 1 << 20);
  // The second half of the page that orders the games.
  bytes.replace(2 * 8192 + 4096, 4096, 4096, '\0');
  write_file_atomically(to_path(shelf.file), bytes);
  CHECK(contains(error_of([&] { shelf.ids({}); }), "damaged"));
  CHECK(contains(error_of([&] { shelf.add("c3c4"); }), "damaged"));
  CHECK(read_file(to_path(shelf.file), 1 << 20) == bytes);
}

}  // namespace
}  // namespace yueqi::vault

// What `play` does to people's files.
#include <doctest/doctest.h>

#include "engine/base/files.h"
#include "engine/base/text.h"
#include "tests/tools/play/seat.h"
#include "vault/records/read.h"

namespace yueqi::play {
namespace {

using testing::contains;

struct SeatWithFiles : testing::Seat {
  std::string file(std::string_view name) const { return path_text(folder / name); }
  std::string text(std::string_view name) const { return read_file(folder / name, 1 << 20); }
  std::string load(std::string_view bytes, const std::string& script, const char* encoding = "") {
    write_file_atomically(folder / "in.pgn", bytes);
    return run(script, {.load = file("in.pgn"), .local = {.people = "all"}, .encoding = encoding});
  }
  std::filesystem::path newest() const { return session.history().path_of(session.history().names().at(0)); }
};

constexpr std::string_view annotated_game =
    "[Event \"Cup\"]\n[Date \"1960.01.02\"]\n[Red \"Ann\"]\n[Black \"Bo\"]\n\n"
    "{Before} 1. H2-E2 $1 {Central} H9-G7 (1... H7-E7 {Same} 2. H0-G2 (2. B0-C2)) 2. H0-G2 *\n";

TEST_CASE("a loaded record keeps its tags, comments and variations, through play and a resume") {
  SeatWithFiles seat;
  seat.load(annotated_game, "i9h9\n");
  seat.run("export " + seat.file("on.pgn") + "\ngoto 1\nh7e7\nexport " + seat.file("aside.pgn"), {.resume = true});
  for (const char* name : {"on.pgn", "aside.pgn"}) {
    for (const char* part :
         {"\"Cup\"", "1960.01.02", "\"Ann\"", "\"Bo\"", "{Before}", "$1 {Central}", "{Same}", "I9-H9"})
      CHECK(contains(seat.text(name), part));
  }
  CHECK(vault::load_record(seat.folder / "on.pgn").size() == 8);
  CHECK(join(load_saved_game(seat.folder / "on.pgn").record.line().moves) == "h2e2 h9g7 h0g2 i9h9");
  CHECK(join(load_saved_game(seat.folder / "aside.pgn").record.line().moves) == "h2e2 h7e7");

  seat.load("[Variant \"checkers\"]\n1. 3444 {Good} dccc (1... dccb ; or\n) ; so\n*",
            "2446\nexport " + seat.file("c.pgn"));
  CHECK(contains(seat.text("c.pgn"), "3444 {Good} dccc {so} (1... dccb {or})\n"));
  CHECK(join(load_saved_game(seat.folder / "c.pgn").record.line().moves) == "3444 dccc 2446");
}

TEST_CASE("export writes the format that the name promises, or refuses") {
  SeatWithFiles seat;
  const std::string text = seat.load(
      annotated_game, formatted("export {0}.png\nexport {0}.xqf\nexport {0}.ubb\nexport {0}.xqf\n", seat.file("out")));
  for (const char* part : {"cannot be written as .png", "exists already"}) CHECK(contains(text, part));
  CHECK_FALSE(exists(seat.folder / "out.png"));
  CHECK(seat.text("out.xqf").starts_with("XQ"));
  CHECK(seat.text("out.ubb").starts_with("[DhtmlXQ"));
  for (const char* name : {"out.xqf", "out.ubb"}) CHECK(vault::load_record(seat.folder / name).size() == 7);
}

TEST_CASE("a second program cannot resume, delete or save over a game that the first has") {
  SeatWithFiles seat;
  seat.run("h2e2\n", {.local = {.people = "all"}});
  std::ostringstream out;
  GameSession other(seat.session.history(), {}, vault::Notation::iccs, out);
  const FoundGame found = find_unfinished_game(other);
  other.open(found);
  CHECK(contains(seat.run("", {.resume = true}), "in use by another Yueqi"));
  CHECK(contains(seat.run("delete " + found.name), "in use by another Yueqi"));
  other.close();
  CHECK(contains(seat.run("resume\nsave ours\nsave ours\n", {.resume = true}), "Saved as"));
  CHECK_FALSE(contains(seat.out.str(), "Error"));

  LocalGame game(other, {}, find_game(other, "ours"));
  const auto path = other.history().path_of("ours");
  last_write_time(path, last_write_time(path) + std::chrono::seconds(5));
  CHECK(contains(testing::error_of([&] { game.enter("save ours"); }), "another game is called"));
}

TEST_CASE("damage is named, and the damaged file is left as it is") {
  for (const bool is_xiangqi : {true, false}) {
    SeatWithFiles seat;
    seat.run(is_xiangqi ? "h2e2\nh9g7\n" : "3444\ndccc\n",
             {.variant = is_xiangqi ? "xiangqi" : "checkers", .local = {.people = "all"}});
    const auto path = seat.newest();
    std::string cut = read_file(path, 1 << 20);
    cut.resize(cut.rfind('*'));
    write_file_atomically(path, cut);
    CHECK(contains(seat.run(is_xiangqi ? "h0g2\n" : "2446\n", {.resume = true}), "Warning: truncated"));
    CHECK(read_file(path, 1 << 20) == cut);
  }
  SeatWithFiles seat;
  CHECK(contains(seat.load("1. h2e2 h9g7\n" + std::string(40, '\0'), ""), "zero bytes"));
  CHECK(contains(seat.load("1. 炮二平五 马8进7\n3. 兵七进一 卒7进1\n", "h0g2\n"), "Warning: "));
  write_file_atomically(seat.newest(), "1. H2-E2 H2-E2");
  seat.run("", {.resume = true});
  CHECK(contains(seat.out.str(), "a saved game is passed over"));
}

TEST_CASE("play reads a record in the encoding that is named, and Vietnamese moves") {
  SeatWithFiles seat;
  CHECK(contains(seat.load("1. h2e2 *", "\xC2\xED\xA3\xB8\xBD\xF8\xA3\xB7\n炮八平六\n", "gbk"), "3. Red plays b2d2"));
  const std::string record = "[Red \"Jo\xE3o\"]\n1. h2e2 *\n";
  CHECK(contains(seat.load(record, ""), "--encoding"));
  seat.load(record, "notation vietnamese\nM8.7\nC3.1\nexport " + seat.file("out.pgn"), "windows-1252");
  CHECK(contains(seat.text("out.pgn"), "João"));
  CHECK(join(seat.session.move_history().position().moves) == "h2e2 h9g7 g3g4");
}

}  // namespace
}  // namespace yueqi::play

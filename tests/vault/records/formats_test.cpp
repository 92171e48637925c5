#include <doctest/doctest.h>

#include <sstream>

#include "engine/base/bytes.h"
#include "engine/base/files.h"
#include "engine/base/random.h"
#include "tests/support/places.h"
#include "tests/vault/readings.h"
#include "tools/collection/convert.h"

namespace yueqi::vault {
namespace {

using namespace std::string_literals;
using testing::contains;
using testing::readings_of;
using testing::tree_of;

// Each sample below holds this game.
constexpr std::string_view tree = "1. H2-E2 {ok} 1... H9-G7 (1... H7-E7) 1-0";

std::string xqf_sample(int version) {
  const bool plain = version == 10;
  // What the key bytes 1, 2, 3 and 4 work out to.
  const int piece_key = plain ? 0 : 106;
  const int from_key = plain ? 0 : 190;
  const int to_key = plain ? 0 : 70;
  std::string file = "XQ"s + static_cast<char>(version) + std::string(1021, '\0');
  if (!plain) file.replace(3, 13, "\xFF\0\0\0\0\0\0\0\0\1\2\3\4"s);
  constexpr std::array squares{80, 70, 60, 50, 40, 30, 20, 10, 0,  72, 12, 83, 63, 43, 23, 3,
                               9,  19, 29, 39, 49, 59, 69, 79, 89, 17, 77, 6,  26, 46, 66, 86};
  for (int slot = 0; slot < 32; ++slot) file[16 + slot] = squares[(slot + (version >= 12 ? 107 : 0)) % 32] + piece_key;
  file[51] = 1;
  file.replace(304, 3, "\2\xD0\xED");

  const auto add_node = [&](int from, int to, bool next, bool alternative, const std::string& comment) {
    const int flags =
        plain ? 0xF0 * next + 0x0F * alternative : 0x80 * next + 0x40 * alternative + 0x20 * !comment.empty();
    for (const int byte : {from + 24 + from_key, to + 32 + to_key, flags, 0}) file += static_cast<char>(byte);
    if (plain || !comment.empty()) append_number<std::uint32_t>(file, comment.size() + (plain ? 0 : 1025));
    file += comment;
  };
  add_node(0, 0, true, false, "");
  add_node(72, 42, true, false, "ok");
  add_node(79, 67, false, true, "");
  add_node(77, 47, false, false, "");
  for (std::size_t at = 1024; at < file.size(); ++at) {
    file[at] += "[(C) Copyright Mr. Dong Shiwei.]"[at % 32] & file[12 + at % 4];
  }
  return file;
}

std::string cbr_sample() {
  std::string file = "CCBridge Record\0\0\0\0\2"s + std::string(2194, '\0');
  file.replace(1076, 6, "\xB8\x8B\0\0xx"s);
  file[2076] = file[2112] = 1;
  const xiangqi::Setup setup = setup_of(standard_start().position);
  for (int at = 0; at < xiangqi::point_count; ++at) {
    if (const auto piece = setup[xiangqi::make_square(at % 9, 9 - at / 9)]) {
      file[2120 + at] = 16 + 16 * index(piece->side) + "\5\4\3\2\1\6\7"[index(piece->kind)];
    }
  }
  return file + "\0\0\0\0"s + "\4\0\x46\x43\4\0\0\0o\0k\0"s + "\3\0\x07\x18"s + "\1\0\x19\x16"s;
}

std::string cbl_sample() {
  std::string block = cbr_sample();
  block.resize(4096);
  return "CCBridgeLibrary\0 an index"s + block + block;
}

constexpr std::string_view dhtmlxq_sample =
    "<p>[DhtmlXQ][DhtmlXQ_red]许[/DhtmlXQ_name][DhtmlXQ_result]红胜[/DhtmlXQ_result][DhtmlXQ_binit][/DhtmlXQ_binit]\n"
    "[DhtmlXQ_movelist]77477062[/DhtmlXQ_movelist][DhtmlXQ_move_0_2_1]7242[/DhtmlXQ_move_0_2_1]\n"
    "[DhtmlXQ_comment1]ok[/DhtmlXQ_comment1][/DhtmlXQ]";

std::vector<std::string> samples() {
  return {xqf_sample(10), xqf_sample(11), xqf_sample(12), xqf_sample(18), cbr_sample(), std::string(dhtmlxq_sample)};
}

TEST_CASE("XQF, CBR and DhtmlXQ give the moves, the variations, the comments and the tags") {
  for (const std::string& bytes : samples()) {
    CHECK(tree_of(bytes) == tree);
    CHECK(read_record(bytes).tag("Red") == "许");
  }
  std::string old = cbr_sample().erase(1000, 256).substr(0, 1958) + "\0\0\0\0\1\0\x77\x47"s;
  old[19] = 1;
  CHECK(readings_of(old) == "h2e2");
  CHECK(readings_of(cbl_sample()) == "h2e2 h9g7 | h2e2 h9g7");
  CHECK(readings_of(std::string(dhtmlxq_sample) + std::string(dhtmlxq_sample)) == "h2e2 h9g7 | h2e2 h9g7");
  CHECK(readings_of("[DhtmlXQ][DhtmlXQ_movelist]7062[/DhtmlXQ_movelist][/DhtmlXQ]") == "h9g7");
}

TEST_CASE("a file that is cut short says so") {
  for (const std::string& bytes : samples()) {
    for (std::size_t size = 24; size < bytes.size(); size += size + 60 < bytes.size() ? 41 : 1) {
      REQUIRE(contains(readings_of(bytes.substr(0, size)), "truncated"));
    }
  }
  CHECK(read_record(xqf_sample(10).substr(0, 1032)).main_line().empty());
  CHECK(contains(readings_of(cbl_sample().substr(0, 3000)), "h2e2 h9g7 | error: truncated"));
  CHECK(contains(readings_of("CCBridge\x15\0\0\0"s), "compressed layout"));
}

TEST_CASE("damaged bytes give legal moves or an error") {
  Random random(3);
  std::vector<std::string> files = samples();
  files.push_back(write_pgn(read_record(cbr_sample()), Notation::chinese));
  files.push_back(write_luna(read_record(cbr_sample()), true));
  int refused = 0;
  for (int round = 0; round < 2000; ++round) {
    std::string bytes = files[round % files.size()];
    bytes[bytes.size() - 1 - random.below(round % 3 == 0 ? bytes.size() : 30)] = static_cast<char>(random.next());
    const std::string error = testing::error_of([&] {
      const Record record = read_record(bytes);
      REQUIRE(read_record(write_pgn(record)).size() == record.size());
    });
    refused += error != "no error";
  }
  CHECK(refused > 200);
}

TEST_CASE("Luna's two forms are written and read") {
  const Record record = read_record("4k4/9/9/9/9/9/9/9/9/3K5 b moves e9e8 d0d1");
  const std::string head = "14k4/9/9/9/9/9/9/9/9/3K5/\n";
  CHECK(write_luna(record, false) == head + "3747\nC6B6");
  CHECK(write_luna(record, true) == head + "4k4/9/9/9/9/9/9/9/9/3K5/ 3747\n9/4k4/9/9/9/9/9/9/9/3K5/ C6B6");
  CHECK(readings_of("A title\r\n" + write_luna(record, true) + "\r\n" + write_luna(record, false)) ==
        "e9e8 d0d1 | e9e8 d0d1");
  CHECK(readings_of(head + "3747\nC6") == "error: ply 2: 'C6' is not a move of four hex digits");
  CHECK(contains(readings_of(head + "4k4/9/9/9/9/9/9/9/9/5K3/ 3747"), "ply 1: the board on this line"));
}

TEST_CASE("convert goes through a folder, and counts what it skips") {
  const testing::ScratchFolder folder;
  std::filesystem::create_directory(folder / "in");
  write_file_atomically(folder / "in/a.txt", xqf_sample(18));
  write_file_atomically(folder / "in/b.xqf", "h2e2 h2e2 * c3c4 *");
  write_file_atomically(folder / "in/c", "notes");
  std::vector<std::string> complaints;
  const auto run = [&](const Conversion& conversion) {
    Batch batch({[&](const std::string& line) { complaints.push_back(line); }});
    std::ostringstream out;
    convert(conversion, batch, out);
    return out.str() + batch.summary();
  };
  const std::string in = path_text(folder / "in");
  CHECK(run({{in}, "moves"}) == formatted("{0} moves h2e2 h9g7\n{0} moves c3c4\n{1}", xiangqi::start_fen,
                                          "read 2 games from 2 files; skipped 1 game and 1 file; 1 warning"));
  REQUIRE(complaints.size() == 3);
  CHECK(contains(complaints[0], "b.xqf: game 1: ply 2: h2e2 is illegal"));

  for (int twice = 0; twice < 2; ++twice) run({{in}, "luna", "iccs", path_text(folder / "out") + '/'});
  CHECK(testing::main_line_of(load_record(folder / "out/4")) == "c3c4");
  CHECK(contains(testing::error_of([&] { run({{in}, "pgn", "wxf", path_text(folder / "x"), true}); }), "has faults"));
  CHECK_FALSE(std::filesystem::exists(folder / "x"));
  CHECK(contains(testing::error_of([&] { run({{in}, "fen", "wxf", in + "/c"}); }), "both read and written"));
  CHECK(contains(testing::error_of([&] { run({{in + "/absent"}}); }), "cannot read"));
}

TEST_CASE("real records are read as published, and survive a trip through PGN" *
          doctest::skip(!testing::has_public_data())) {
  for (const auto& row : testing::read_table(testing::public_data("records/expected.tsv"))) {
    INFO(row.at("file"), " game ", row.at("game"));
    const std::string error = testing::error_of([&] {
      const Record record =
          load_record(testing::public_data("records/samples/" + row.at("file")), std::stoi(row.at("game")));
      CHECK(to_fen(record.start().position).starts_with(row.at("start_fen")));
      CHECK(testing::main_line_of(record) == row.at("moves"));
      CHECK(write_pgn(read_record(write_pgn(record, Notation::chinese))) == write_pgn(record));
    });
    const std::string& status = row.at("status");
    CHECK(contains(error, status == "ok" ? "no error" : status.substr(0, status.find(':'))));
  }
}

}  // namespace
}  // namespace yueqi::vault

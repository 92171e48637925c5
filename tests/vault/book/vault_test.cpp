#include "vault/book/vault.h"

#include <doctest/doctest.h>

#include <sstream>

#include "engine/base/bytes.h"
#include "engine/base/files.h"
#include "engine/xiangqi/board/move_text.h"
#include "tests/support/places.h"
#include "tests/support/random_games.h"
#include "tests/vault/readings.h"
#include "tools/collection/vault_commands.h"
#include "vault/book/build/builder.h"
#include "vault/book/build/text_format.h"

namespace yueqi::vault {
namespace {

using testing::contains;
using testing::error_of;

constexpr std::string_view three_games = "h2e2 h9g7 1-0  b2e2 b9c7 b0c2 1/2-1/2  c3c4 0-1";

Contents contents_of(std::string_view games, int plies = 30, int min_games = 1) {
  Builder builder(plies);
  read_records(games, [&](const Reading& reading) { builder.add_game(reading.record.value_or(Record())); });
  return std::move(builder).finish(min_games);
}

Position after(std::string_view moves) {
  return read_record(formatted("startpos moves {}", moves)).final_game().position();
}

std::string probe(const Contents& contents, const Position& position) {
  const std::string file = encode_vault(contents);
  const std::vector<std::string> lines = probe_lines(Vault::from_bytes(file), position);
  return join(lines, "; ");
}

std::string text_of(const Contents& contents) {
  std::ostringstream text;
  write_vault_text(contents, text);
  return text.str();
}

// Runs `vault build` or `vault add` on files with these bytes, and returns all that it says.
std::string build(const testing::ScratchFolder& folder, const std::vector<std::string>& inputs,
                  BuildOptions options = {}) {
  for (const std::string& bytes : inputs) {
    options.paths.push_back(path_text(folder / std::to_string(options.paths.size())));
    write_file_atomically(to_path(options.paths.back()), bytes);
  }
  options.output = path_text(folder / "v");
  std::ostringstream said;
  Batch batch({[&](const std::string& line) { said << line << '\n'; }});
  build_vault(options, batch, said);
  return said.str();
}

Contents built(const testing::ScratchFolder& folder) { return Vault::open(path_text(folder / "v")).contents(); }

TEST_CASE("mirrored games share their counts, and a symmetric position offers both moves") {
  const Contents contents = contents_of(three_games);
  CHECK(contents.positions() == 3);
  CHECK(probe(contents, after("")) ==
        "vault h2e2 games 2 wins 1 draws 1 losses 0; vault b2e2 games 2 wins 1 draws 1 losses 0; "
        "vault c3c4 games 1 wins 0 draws 0 losses 1; vault g3g4 games 1 wins 0 draws 0 losses 1");
  CHECK(probe(contents, after("b2e2")) == "vault b9c7 games 2 wins 0 draws 1 losses 1");
  CHECK(probe(contents, after("a3a4")).empty());
  CHECK(contents_of(three_games, 1).positions() == 1);
  CHECK(contents_of(three_games, 30, 2).entries.size() == 2);
  CHECK(probe(contents_of("h0g2 h9g7 g2h0 g7h9 h0g2"), after("")).starts_with("vault h0g2 games 1 "));
}

TEST_CASE("a position is found in all four forms") {
  Builder builder(1);
  std::vector<std::pair<Position, Move>> stored;
  testing::visit_random_games(11, 8, 80, [&](const xiangqi::Game& game) {
    for (const Move move : legal_moves(game.position())) {
      builder.add_entry(make_entry(game.position(), move, {.weight = 1}));
      stored.emplace_back(game.position(), move);
      break;
    }
  });
  const std::string file = encode_vault(std::move(builder).finish());
  const Vault vault = Vault::from_bytes(file);
  for (const auto& [position, move] : stored) {
    for (const auto& [form, image] : {std::pair(position, move),
                                      {mirrored(position), mirrored(move)},
                                      {flipped(position), flipped(move)},
                                      {flipped(mirrored(position)), flipped(mirrored(move))}}) {
      REQUIRE(std::ranges::count(vault.probe(form), image, &VaultMove::move) == 1);
    }
  }
}

TEST_CASE("adding equals building at once, and a game counts once in whatever format it comes") {
  const testing::ScratchFolder folder;
  build(folder, {"h2e2 h9g7 1-0"});
  const std::string luna = write_luna(read_record("炮二平五 马8进7"), false);
  CHECK(contains(build(folder, {std::string(three_games), luna}, {.extend = true}),
                 "2 new games; left out 2 duplicates"));
  CHECK(built(folder) == contents_of(three_games));
  build(folder, {text_of(built(folder))}, {.extend = true});
  CHECK(built(folder) == contents_of(three_games));

  CHECK(contains(error_of([&] { build(folder, {"a9a0"}); }), "nothing to store"));
  CHECK(built(folder) == contents_of(three_games));
  const auto is_pawn_move = [](const Position& position, Move move, auto...) {
    return kind_of(position.at(move.from())) == Kind::pawn;
  };
  CHECK(contains(build(folder, {std::string(three_games)}, {.is_blunder = is_pawn_move}), "dropped 1 blunder"));
  CHECK_FALSE(contains(probe(built(folder), after("")), "c3c4"));
}

TEST_CASE("exported text builds the same file") {
  const testing::ScratchFolder folder;
  build(folder, {std::string(three_games), "4k4/9/9/9/9/9/9/9/9/3K5/@C6B6@3747"}, {.plies = 12, .credit = "甲（乙）"});
  const std::string file = read_file(folder / "v", 1 << 20);
  const std::string text = text_of(built(folder));
  build(folder, {text});
  CHECK(read_file(folder / "v", 1 << 20) == file);
  CHECK(contains(error_of([&] { read_vault_text(text.substr(0, text.size() - 4)); }), "truncated"));
  CHECK(contains(error_of([] { read_vault_text("yueqi-vault-text 3\nend"); }), "newer"));
  CHECK(contains(error_of([] { read_vault_text("yueqi-vault-text 1\n3k5/9/9/9/9/9/9/9/9/4K4 w move e0e1 wins 1"); }),
                 "line 2: a move has more results"));
}

TEST_CASE("files of version 1 stay readable") {
  // That version kept no record of which way round a move was played.
  Contents expected = contents_of(three_games);
  for (Entry& entry : expected.entries) {
    entry.as_twin = entry.only_mirrored = false;
    entry.twin_games = 0;
  }
  CHECK(Vault::open(path_text(testing::fixture("formats/vault-1.vault"))).contents() == expected);
  const testing::ScratchFolder folder;
  build(folder, {read_file(testing::fixture("formats/vault-1.txt"), 1 << 20)});
  CHECK(built(folder) == expected);
}

TEST_CASE("files of version 2 stay readable") {
  const std::string file = read_file(testing::fixture("formats/vault-2.vault"), 1 << 20);
  const std::string text = read_file(testing::fixture("formats/vault-2.txt"), 1 << 20);
  CHECK(text_of(decode_vault(file)) == text);
  const testing::ScratchFolder folder;
  build(folder, {text});
  CHECK(built(folder) == decode_vault(file));
}

TEST_CASE("damage anywhere is an error, and never a wrong answer") {
  const Contents contents = contents_of(three_games);
  const std::string file = encode_vault(contents);
  for (std::size_t at = 0; at < file.size(); ++at) {
    std::string damaged = file;
    damaged[at] ^= 0x10;
    CHECK(contains(error_of([&] { Vault::from_bytes(damaged).contents(); }), "vault: "));
    error_of([&] { CHECK(Vault::from_bytes(damaged).probe(after("")).size() == 4); });
    CHECK(contains(error_of([&] { Vault::from_bytes(file.substr(0, at)); }), at < 16 ? "not a vault" : "truncated"));
  }
  std::string newer = file;
  newer[16] = 3;
  CHECK(contains(error_of([&] { Vault::from_bytes(newer); }), "version 3, which is newer"));
}

TEST_CASE("other programs' books are imported") {
  const testing::ScratchFolder folder;
  const std::string board = board_text(setup_of(after(""))) + '/';
  CHECK(contains(build(folder, {board + "@AAA7@3A59\n" + board + "@C3C5@"}), "line 2 is skipped: a0c0 is illegal"));
  CHECK(probe(built(folder), after("")).starts_with("vault h2e2 games 0 wins 0 draws 0 losses 0 weight 1;"));
  CHECK(contains(probe(built(folder), flipped(after(""))), "h9g7"));

  CHECK(eleeye_key(after("")) == 0x052656D5);
  CHECK(eleeye_key(after("h2e2")) == 0xEB505D7D);
  std::string book;
  for (const std::uint32_t word : {0x11111111U, 0x0001A7AAU, 0xEB505D7DU, 0x0007593AU}) append_number(book, word);
  CHECK(contains(build(folder, {book}), "1 of the book's 2 positions are left out"));
  CHECK(probe(built(folder), after("b2e2")) == "vault b9c7 games 0 wins 0 draws 0 losses 0 weight 7");
  CHECK(contains(build(folder, {book + "x", "h2e2"}), "truncated"));
}

TEST_CASE("the embedded vault is whole, small and credited") {
  const Vault vault = Vault::embedded();
  CHECK(vault.size() <= 2'000'000);
  CHECK(contains(vault.contents().credit, "CC BY 4.0"));
  CHECK(to_text(vault.probe(after("")).at(0).move) == "h2e2");
}

TEST_CASE("the embedded vault covers the masters' lines" * doctest::skip(!testing::has_public_data())) {
  std::map<std::string, int> lines;
  for (const auto& row : testing::read_table(testing::public_data("records/ccpd-games.tsv"))) {
    const std::string& moves = row.at("moves");
    for (std::size_t size = 4; size < 12 * 5 && size <= moves.size(); size += 5) ++lines[moves.substr(0, size)];
  }
  std::erase_if(lines, [](const auto& line) { return line.second < 5; });
  const Vault vault = Vault::embedded();
  std::string missing;
  for (const auto& [line, games] : lines) {
    const Position position = after(line.substr(0, line.size() - 4));
    const Move move = read_move(position, line.substr(line.size() - 4));
    if (std::ranges::count(vault.probe(position), move, &VaultMove::move) == 0) missing += line + '\n';
  }
  CHECK(lines.size() > 1000);
  CHECK_MESSAGE(missing.empty(), missing);
}

}  // namespace
}  // namespace yueqi::vault

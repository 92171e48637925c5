#include <doctest/doctest.h>

#include <algorithm>

#include "engine/base/files.h"
#include "engine/base/text.h"
#include "tests/support/errors.h"
#include "tests/support/places.h"
#include "tests/support/run.h"
#include "tools/console/language.h"

namespace yueqi {

using testing::contains;
using testing::run_yueqi;

TEST_CASE("a locale's name gives its language, unless its character set is not UTF-8") {
  for (const char* name : {"zh-CN", "zh_CN.UTF-8", "zh_SG.utf8", "zh", "zh-Hans-HK"})
    CHECK(language_named(name) == Language::simplified_chinese);
  for (const char* name : {"zh-TW", "zh_HK.UTF-8@radical", "zh-Hant"})
    CHECK(language_named(name) == Language::traditional_chinese);
  CHECK(language_named("en_GB.UTF-8") == Language::english);
  for (const char* name : {"", "C", ".", "fr_FR.UTF-8", "zh_CN.GBK", "zh_TW.Big5"}) CHECK_FALSE(language_named(name));
}

TEST_CASE("parse errors and nested causes come in the language that is asked for") {
  const auto errors = [](std::vector<std::string> arguments) {
    arguments.emplace_back("--lang=zh-CN");
    return run_yueqi(arguments).errors;
  };
  CHECK(errors({"play", "--level", "30"}).starts_with("--level: 30 不在 0 到 20 的范围内\n加上 --help"));
  CHECK(errors({"play", "--resume", "--fen", "x"}).starts_with("--fen 不能和 --resume 一起使用"));
  CHECK(errors({"bench", "x"}).starts_with("无法识别的参数：x"));
  CHECK(errors({"play", "--bind", "x"}).starts_with("--bind 必须和 --host 一起使用"));
  CHECK(errors({"play", "--seed", "x", "--ascii"}).starts_with("--seed 的值无效：x"));
  CHECK(errors({"play", "--corners", "x"}).starts_with("--corners: x 不是 {open,pass,closed} 之一"));
  CHECK(errors({"play", "--fen", "a", "--fen", "b"}).starts_with("--fen 只能指定一次"));
  CHECK(run_yueqi({"play", "--lang=zh-CN", "--fen"}).errors.starts_with("--fen 缺少值"));
  CHECK(errors({"games", "search"}).starts_with("必须指定 --db"));
  CHECK(errors({"tablebase"}).starts_with("必须指定子命令"));
  CHECK(contains(errors({"analyse", "--moves", "b0d1"}), "第 1 步：b0d1 不合规则：蹩马腿，c0 上有棋子"));
  CHECK(contains(run_yueqi({"bench", "--lang", "fr"}).errors, "--lang takes en, zh-CN or zh-TW, not 'fr'"));

  const testing::ScratchFolder folder;
  write_file_atomically(folder / "bad.pgn", "1. 炮二平五 将5进2 *\n");
  CHECK(contains(errors({"convert", path_text(folder / "bad.pgn")}),
                 "第 1 局：第 2 步：将5进2 不合规则：将帅只能在九宫内"));
}

TEST_CASE("what is wrong with a file is said in Chinese, whatever its kind") {
  const testing::ScratchFolder folder;
  const std::string file = path_text(folder / "input");
  const auto errors = [&](std::vector<std::string> arguments, std::string_view bytes) {
    write_file_atomically(to_path(file), bytes);
    arguments.emplace_back("--lang=zh-CN");
    return run_yueqi(arguments).errors;
  };
  const std::vector<std::string> build{"vault", "build", file, "-o", path_text(folder / "out.vault")};
  const std::string board = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR";
  CHECK(contains(errors({"convert", file},
                        "<ChineseChessRecord><MoveList><Move value=\"19-38\"/></MoveList></ChineseChessRecord>"),
                 "蹩马腿"));
  CHECK(contains(errors({"convert", file}, "0" + board + "/\nC4B6"), "蹩马腿"));
  CHECK(contains(errors(build, "h2e2 1 " + board + " w\nb0d1 1 " + board + " w\n"), "蹩马腿"));
  CHECK(contains(errors(build, "h2e2 1 " + board + " w\n" + std::string(8, '\0')), "损坏"));
  CHECK(contains(errors({"convert", file, "-o", path_text(folder / "out.xqf")}, "[Red \"测试名字很长的人\"] h2e2"),
                 "已截断"));
  write_file_atomically(folder / "KP-K.yqtb", "x");
  const std::string tables =
      errors({"analyse", "startpos", "--depth", "1", "--tablebases", path_text(folder / "")}, "");
  CHECK(contains(tables, "KP-K.yqtb："));
}

TEST_CASE("rulings are translated, and JSON and the protocol are not") {
  const std::string stalemate = "3k5/R8/9/9/9/9/9/9/9/4K4 b";
  CHECK(contains(run_yueqi({"analyse", stalemate, "--lang", "zh-TW"}).output, "對局結束：黑方被困斃，判負（1-0）"));
  CHECK(contains(run_yueqi({"analyse", stalemate, "--lang", "zh-TW", "--json"}).output, "Black is stalemated"));
  const std::string session = "uci\nposition fen " + stalemate + "\njudge\nposition startpos moves b0d1\nquit\n";
  CHECK(run_yueqi({"--lang", "zh-CN"}, session).output == run_yueqi({}, session).output);
}

TEST_CASE("help has no English label in Chinese") {
  for (const char* command : {"play", "match", "tablebase", "bench"}) {
    const std::string help = run_yueqi({command, "--help", "--lang", "zh-TW"}).output;
    CHECK(contains(help, "用法"));
    for (const char* label : {"Usage", "Options", "Subcommands", "Excludes", "Needs", "Example", " the "})
      CHECK_FALSE(contains(help, label));
  }
}

}  // namespace yueqi

#include "engine/base/sentence.h"

#include <doctest/doctest.h>

#include <set>

#include "engine/base/catalogue.h"
#include "engine/base/error.h"
#include "engine/base/text.h"
#include "tests/support/places.h"
#include "tests/support/run.h"

namespace yueqi {
namespace {

// Each placeholder as "index:format". Automatic and numbered ones cannot be mixed.
std::set<std::string> placeholders_of(std::string_view pattern) {
  std::set<std::string> found;
  int automatic = 0;
  bool has_numbered = false;
  for (std::size_t at = 0; (at = pattern.find_first_of("{}", at)) != std::string_view::npos; ++at) {
    if (at + 1 < pattern.size() && pattern[at + 1] == pattern[at]) {
      ++at;
      continue;
    }
    const std::size_t end = pattern.find('}', at);
    REQUIRE_MESSAGE((pattern[at] == '{' && end != std::string_view::npos), "a lone brace in ", pattern);
    const std::string inside(pattern.substr(at + 1, end - at - 1));
    const bool is_numbered = !inside.empty() && inside[0] != ':';
    has_numbered |= is_numbered;
    found.insert(is_numbered ? inside : std::to_string(automatic++) + inside);
    at = end;
  }
  CHECK_MESSAGE(!(has_numbered && automatic > 0), "mixed placeholders in ", pattern);
  return found;
}

}  // namespace

TEST_CASE("an error keeps its sentence through the places that are put in front of it") {
  try {
    for_each_line("a", [](std::string_view, int) { fail("out of memory"); });
    FAIL("no error");
  } catch (const Error& error) {
    CHECK(std::string(error.what()) == "line 1: out of memory");
    CHECK(sentence_of(error).in(Language::simplified_chinese) == "第 1 行：内存不足");
    CHECK(sentence_of(error).in(Language::traditional_chinese) == "第 1 行：記憶體不足");
  }
  CHECK(sentence_of(std::runtime_error("out of memory")).in(Language::simplified_chinese) == "out of memory");
}

TEST_CASE("a sentence owns its arguments, and stays English where no catalogue has it") {
  const Sentence kept =
      sentence("{:.1f} {:>3} {:02x} {} {}", 0.25F, std::string("{}"), 10U, 'c', sentence("out of memory"));
  CHECK(kept.english() == "0.2  {} 0a c out of memory");
  CHECK(kept.in(Language::simplified_chinese) == "0.2  {} 0a c 内存不足");
  CHECK(plural(1, "{} yak of {}", "{} yaks of {}", "mine").in(Language::simplified_chinese) == "1 yak of mine");
  CHECK(plural(2, "{} yak", "{} yaks").english() == "2 yaks");
  CHECK(looked_up("{yak").in(Language::simplified_chinese) == "{yak");
  CHECK(looked_up("out of memory").in(Language::simplified_chinese) == "内存不足");
  CHECK(Sentence().in(Language::simplified_chinese).empty());
}

TEST_CASE("each translation has the placeholders of its sentence") {
  for (const Language language : {Language::simplified_chinese, Language::traditional_chinese}) {
    for (const Translation& entry : catalogue(language)) {
      CHECK_MESSAGE(placeholders_of(entry.english) == placeholders_of(entry.text), std::string(entry.english));
    }
  }
}

#ifndef _WIN32
TEST_CASE("no sentence is missing from the catalogues, and none is stale") {
  match::Command command;
  command.program = testing::source_file("tools/scripts/catalogues.sh").string();
  const testing::Ran ran = testing::run_to_end(command);
  CHECK_MESSAGE(ran.code == 0, ran.output, ran.errors);
}
#endif

}  // namespace yueqi

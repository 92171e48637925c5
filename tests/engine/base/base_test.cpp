#include <doctest/doctest.h>

#include <atomic>
#include <future>

#include "engine/base/files.h"
#include "engine/base/text.h"
#include "engine/base/thread_pool.h"
#include "engine/search/hash_table.h"
#include "engine/search/time_budget.h"
#include "tests/support/errors.h"
#include "tests/support/places.h"

using namespace yueqi;
using namespace yueqi::testing;
using namespace std::chrono_literals;

TEST_CASE("text helpers") {
  CHECK(join(split_words(" a\t b\r\n"), "|") == "a|b");
  CHECK(join(split("a,,b,", ','), "|") == "a||b|");
  CHECK(parse_integer("+12") == 12);
  for (const char* bad : {"", "1x", "+-1", "99999999999999999999"}) CHECK_FALSE(parse_integer(bad));
  CHECK(quote("a\x1b[m") == "'a?[m'");
  CHECK(quote(std::string(59, 'a') + "棋") == "'" + std::string(59, 'a') + "...'");
}

TEST_CASE("files are replaced whole, and refused past their limit") {
  const ScratchFolder folder;
  write_file_atomically(folder / "棋 谱", "old");
  write_file_atomically(folder / "棋 谱", "newer");
  CHECK(read_file(folder / "棋 谱", 5) == "newer");
  CHECK(std::distance(std::filesystem::directory_iterator(folder.path()), {}) == 1);
  CHECK(contains(error_of([&] { read_file(folder / "棋 谱", 4); }), "over the limit of 4"));
  CHECK(contains(error_of([&] { read_file(folder.path(), 4); }), "not a regular file"));
  CHECK(contains(error_of([&] { write_file_atomically(folder / "no/file", ""); }), "cannot write"));
}

#ifndef _WIN32  // where a file that is being read cannot be replaced
TEST_CASE("a file that is replaced while it is read comes whole, old or new") {
  const ScratchFolder folder;
  const std::filesystem::path file = folder / "file";
  write_file_atomically(file, "short");
  auto writer = std::async(std::launch::async, [&] {
    for (int i = 0; i < 200; ++i) write_file_atomically(file, i % 2 == 0 ? "much longer" : "short");
  });
  std::string text;
  do {
    text = read_file(file, 100);
  } while ((text == "short" || text == "much longer") && writer.wait_for(0s) != std::future_status::ready);
  writer.get();
  CAPTURE(text);
  CHECK((text == "short" || text == "much longer"));
}
#endif

TEST_CASE("the hash table keeps deep results and their moves") {
  HashTable table(1);
  table.new_search();
  constexpr std::uint64_t key = 0x1234567890ABCDEF;
  CHECK_FALSE(table.find(key));
  table.store(key, HashEntry{77, -5, 9, 12, Bound::lower, 0, 0});
  table.store(key, HashEntry{88, 0, 0, 1, Bound::upper, 0, 0});
  CHECK(table.find(key).score == -5);
  table.store(key, HashEntry{0, 3, 0, 13, Bound::exact, 0, 0});
  CHECK(table.find(key).move == 77);
  CHECK(contains(error_of([&] { table.resize(100'000'000); }), "cannot allocate"));
  CHECK(table.find(key).score == 3);
  ThreadPool pool(2);
  table.clear(pool);
  CHECK_FALSE(table.find(key));
}

TEST_CASE("a time budget never exceeds the clock") {
  for (const auto left : {-5ms, 0ms, 25ms, 1000ms, 3'600'000ms}) {
    for (const int moves_to_go : {0, 1, 40}) {
      const TimeBudget budget({.clock = Clock{left, 10'000ms, moves_to_go}, .overhead = 10ms}, 20);
      CHECK(budget.hard_limit().value() <= std::max(0ms, left - 10ms));
      CHECK(budget.soft_limit().value() <= budget.hard_limit().value());
    }
  }
  CHECK(TimeBudget({.move_time = 0ms}, 20).past_hard_limit(SearchControl()));
  CHECK_FALSE(TimeBudget({.move_time = 0ms}, 20).past_hard_limit(SearchControl(true)));
}

TEST_CASE("a player who always thinks to the hard limit keeps time for a stall, and still uses the increment") {
  Clock clock{2000ms, 20ms};
  Milliseconds used{};
  for (int move = 0; move < 200; ++move) {
    used = std::chrono::ceil<Milliseconds>(TimeBudget({.clock = clock, .overhead = 2ms}, 27).hard_limit().value());
    REQUIRE(clock.left - used >= 150ms);
    clock.left += clock.increment - used;
  }
  CHECK(used == clock.increment);
}

TEST_CASE("a thread pool runs every job, and passes an exception on") {
  ThreadPool pool(4);
  std::atomic<int> sum = 0;
  for (int round = 0; round < 50; ++round) pool.run([&](int index) { sum += index + 1; });
  CHECK(sum == 500);
  for (int round = 0; round < 200; ++round) {
    CHECK(error_of([&] { pool.run([](int index) { index == 2 ? fail("from two") : void(); }); }) == "from two");
  }
}

TEST_CASE("a thread pool's others join a leader only once it recruits them") {
  ThreadPool pool(9);
  for (int round = 0; round < 20; ++round) {
    std::atomic<int> joined = 0;
    pool.lead([&](int /*index*/) { ++joined; });
    CHECK(joined == 1);
    pool.lead([&](int index) {
      if (index == 0) pool.recruit();
      for (++joined; joined < 10;) std::this_thread::yield();
    });
    CHECK(joined == 10);
  }
}

TEST_CASE("byo-yomi is used in full, and never overstepped") {
  const TimeBudget budget({.clock = Clock{.byoyomi = 1000ms}, .overhead = 10ms}, 20);
  CHECK(budget.soft_limit().value() >= 900ms);
  CHECK(budget.hard_limit().value() <= 990ms);
}

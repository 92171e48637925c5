#include <doctest/doctest.h>

#include "engine/base/files.h"
#include "tests/fuzz/target.h"
#include "tests/support/places.h"

using namespace yueqi;

TEST_CASE("each fuzz target takes one of its seeds, and survives every input that once broke it") {
  const auto inputs = testing::fixture("../fuzz/inputs");
  CHECK(std::distance(std::filesystem::directory_iterator(inputs), {}) == std::ssize(fuzz::targets()));
  for (const auto& entry : fuzz::targets()) {
    INFO(std::string(entry.first));
    int accepted = 0;
    for (const auto& file : std::filesystem::directory_iterator(inputs / entry.first)) {
      INFO(path_text(file.path()));
      CHECK_NOTHROW(accepted += fuzz::accepts(entry.second, read_file(file.path(), 1 << 20)));
    }
    CHECK(accepted > 0);
  }
}

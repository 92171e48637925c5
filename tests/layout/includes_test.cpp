// One include path lets any header compile anywhere, so only this test keeps the layers apart.
#include <doctest/doctest.h>

#include <map>
#include <set>

#include "engine/base/files.h"
#include "engine/base/text.h"
#include "tests/support/places.h"

namespace yueqi::testing {
namespace {

// What each folder may include, and through those whatever they may. A folder that is not listed counts as part of
// its parent.
const std::map<std::string_view, std::string_view> layers{
    {"engine/base", ""},
    {"engine/simd", ""},
    {"engine/search", "engine/base"},
    {"engine/xiangqi/board", "engine/base"},
    {"engine/xiangqi/rules", "engine/xiangqi/board"},
    {"engine/xiangqi/classic", "engine/xiangqi/board"},
    {"engine/xiangqi/nnue", "engine/xiangqi/board engine/simd"},
    {"engine/xiangqi/tablebase", "engine/xiangqi/rules"},
    {"engine/xiangqi/search", "engine/xiangqi/classic engine/xiangqi/nnue engine/xiangqi/tablebase engine/search"},
    {"engine/xiangqi/mate", "engine/xiangqi/tablebase engine/search"},
    {"engine/checkers/rules", "engine/simd engine/search"},
    {"engine/checkers/eval", "engine/checkers/rules"},
    {"engine/checkers/race", "engine/checkers/rules"},
    {"engine/checkers/search", "engine/checkers/eval engine/checkers/race"},
    {"vault/notation", "engine/xiangqi/rules engine/checkers/rules"},
    {"vault/records", "vault/notation"},
    {"vault/book", "engine/xiangqi/rules"},
    {"vault/book/build", "vault/book vault/records"},
    {"vault/book/study", "vault/book/build"},
    {"vault/database", "vault/book vault/records"},
    {"protocol/api", "engine/search"},
    {"protocol/games",
     "vault/notation protocol/api engine/xiangqi/search engine/xiangqi/mate engine/checkers/search vault/book"},
    {"protocol/session", "protocol/games"},
    {"protocol/c", "protocol/session"},
    {"protocol/pipe", "protocol/session"},
    {"tools/console", "protocol/games"},
    {"tools/display", "tools/console vault/records"},
    {"tools/analysis", "tools/display"},
    {"tools/page", "tools/display"},
    {"tools/review", "tools/analysis tools/page vault/database"},
    {"tools/collection", "tools/page vault/book/study vault/database"},
    {"tools/play", "tools/display"},
    {"tools/rating", "engine/search"},
    {"tools/match", "tools/rating tools/display"},
    {"tools/study", "tools/collection tools/match"},
    {"tools/tablebase", "engine/xiangqi/tablebase"},
    {"tools/train", "tools/match"},
    {"tools/cli", "protocol/session tools/review tools/study tools/play tools/tablebase"},
};

// Empty for a file in no layer.
std::string_view layer_of(std::string_view file) {
  std::string_view deepest;
  for (const auto& [folder, below] : layers) {
    if (file.starts_with(std::string(folder) + '/')) deepest = folder;
  }
  return deepest;
}

bool may_include(std::string_view from, std::string_view to) {
  std::set<std::string_view> reached{from};
  for (std::vector<std::string_view> open{from}; !open.empty();) {
    const std::string_view folder = open.back();
    open.pop_back();
    for (const std::string_view next : split_words(layers.at(folder))) {
      if (reached.insert(next).second) open.push_back(next);
    }
  }
  return reached.contains(to);
}

std::vector<std::string> wrong_includes(const std::string& file, std::string_view text) {
  if (layer_of(file).empty()) return {file + " is in no layer"};
  std::vector<std::string> wrong;
  for (const std::string_view line : split(text, '\n')) {
    if (!line.starts_with("#include \"")) continue;
    const std::string_view header = split(line, '"')[1];
    if (!may_include(layer_of(file), layer_of(header))) wrong.push_back(formatted("{} includes {}", file, header));
  }
  return wrong;
}

TEST_CASE("an include against the direction is found") {
  CHECK(wrong_includes("protocol/api/a.h", "#include \"engine/base/text.h\"\n").empty());
  CHECK(wrong_includes("protocol/api/a.h", "#include \"protocol/games/variant.h\"\n").size() == 1);
  CHECK(wrong_includes("vault/book/a.h", "#include \"vault/book/build/builder.h\"\n").size() == 1);
  CHECK(wrong_includes("engine/go/a.h", "").size() == 1);
}

TEST_CASE("no two layers may include each other") {
  for (const auto& [folder, below] : layers) {
    for (const std::string_view next : split_words(below)) CHECK_FALSE(may_include(next, folder));
  }
}

TEST_CASE("includes run one way") {
  const std::filesystem::path root = source_file("");
  int files = 0;
  for (const char* top : {"engine", "vault", "protocol", "tools"}) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(root / top)) {
      if (entry.path().extension() != ".h" && entry.path().extension() != ".cpp") continue;
      ++files;
      const std::string file = entry.path().lexically_relative(root).generic_string();
      CHECK(join(wrong_includes(file, read_file(entry.path(), 1 << 20)), "\n") == "");
    }
  }
  CHECK(files > 100);
}

}  // namespace
}  // namespace yueqi::testing

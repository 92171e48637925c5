#include "tests/support/places.h"

#include <cstdlib>
#include <random>

#include "engine/base/files.h"
#include "engine/base/format.h"
#include "engine/base/text.h"

namespace yueqi::testing {

namespace fs = std::filesystem;

fs::path source_file(std::string_view name) { return to_path(YUEQI_SOURCES) / to_path(name); }

fs::path fixture(std::string_view name) { return source_file("tests/fixtures") / to_path(name); }

fs::path program(std::string_view name) {
  fs::path path = to_path(YUEQI_PROGRAMS) / to_path(name);
#ifdef _WIN32
  path += ".exe";
#endif
  return path;
}

bool has_public_data() noexcept {
  const char* folder = std::getenv("YUEQI_DATA");
  return folder != nullptr && *folder != '\0';
}

fs::path public_data(std::string_view name) { return to_path(std::getenv("YUEQI_DATA")) / to_path(name); }

std::vector<std::map<std::string, std::string>> read_table(const fs::path& path) {
  const std::string content = read_file(path, 1U << 30);
  const auto lines = split(content, '\n');
  const auto columns = split(lines.front(), '\t');
  std::vector<std::map<std::string, std::string>> rows;
  for (const std::string_view line : std::span(lines).subspan(1)) {
    if (line.empty()) continue;
    const auto cells = split(line, '\t');
    auto& row = rows.emplace_back();
    for (std::size_t i = 0; i < columns.size(); ++i) row[std::string(columns[i])] = i < cells.size() ? cells[i] : "";
  }
  // A loop over no rows would check nothing.
  if (rows.empty()) fail("{} has no rows", path_text(path));
  return rows;
}

ScratchFolder::ScratchFolder() {
  do {
    path_ = fs::temp_directory_path() / formatted("yueqi-test-{:08x}", std::random_device{}());
  } while (!fs::create_directory(path_));
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path ScratchFolder::operator/(std::string_view name) const { return path_ / to_path(name); }

}  // namespace yueqi::testing

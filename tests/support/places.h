// Where tests find files.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace yueqi::testing {

// A file of the checkout.
std::filesystem::path source_file(std::string_view name);
// A file below tests/fixtures.
std::filesystem::path fixture(std::string_view name);
// An executable of this build: yueqi, yueqi-train, or one from tests/programs.
std::filesystem::path program(std::string_view name);

// Conformance tests read public data from the folder that YUEQI_DATA names, and are skipped without it:
//   TEST_CASE("..." * doctest::skip(!has_public_data()))
bool has_public_data() noexcept;
std::filesystem::path public_data(std::string_view name);

// The rows of a tab-separated file, by the column names in its first line. Throws Error if it has none.
std::vector<std::map<std::string, std::string>> read_table(const std::filesystem::path& path);

// A new empty folder that goes away with this object.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(std::string_view name) const;

 private:
  std::filesystem::path path_;
};

}  // namespace yueqi::testing

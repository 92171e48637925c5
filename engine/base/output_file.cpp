#include "engine/base/output_file.h"

#include <cerrno>
#include <fstream>

#include "engine/base/files.h"
#include "engine/base/random.h"
#include "engine/base/system_error.h"
#include "engine/base/text.h"

namespace yueqi {
namespace {

namespace fs = std::filesystem;

// Only trying tells: permissions say nothing of a read-only disk, or of what the administrator may do.
void try_to_create(const fs::path& folder, std::string_view name) {
  const fs::path trial = folder / formatted(".{:08x}.tmp", fresh_seed() >> 32);
  if (!std::ofstream(trial)) fail("cannot write {}: {}", name, cause_of(errno));
  std::error_code ignored;
  fs::remove(trial, ignored);
}

bool is_read_only(const fs::path& path, const fs::file_status& status) {
  constexpr auto writable = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
  return (status.permissions() & writable) == fs::perms::none || !std::ofstream(path, std::ios::app);
}

}  // namespace

std::string read_file_head(const fs::path& path, std::size_t size) {
  std::ifstream stream(path, std::ios::binary);
  if (!stream) fail("cannot read {}: {}", path_text(path), cause_of(errno));
  std::string head(size, '\0');
  head.resize(stream.read(head.data(), std::ssize(head)).gcount());
  return head;
}

void check_output(const std::string& file, const OutputRules& rules) {
  const fs::path path = to_path(file);
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (!path.has_filename() || fs::is_directory(status)) fail("the output needs a file name, not {}", quote(file));
  if (fs::exists(status) && !fs::is_regular_file(status)) return;

  const fs::path folder = (fs::exists(status) ? fs::canonical(path, error) : path).parent_path();
  if (!folder.empty() && !fs::is_directory(folder, error)) fail("cannot write {}: there is no such folder", file);
  try_to_create(folder, file);
  if (!fs::exists(status) || rules.force) return;

  for (const std::string& input : rules.inputs) {
    if (is_same_file(file, input == "-" ? "/dev/stdin" : input)) {
      fail("{} is both read and written; name another, or give --force", file);
    }
  }
  std::string objection = is_read_only(path, status) ? marked("it is read-only") : "";
  if (objection.empty() && rules.objection) {
    const std::string head = read_file_head(path, OutputRules::head_bytes);
    if (!head.empty()) objection = rules.objection(head);
  }
  if (!objection.empty()) fail("will not replace {}: {}; name another, or give --force", file, looked_up(objection));
}

void check_output_folder(const fs::path& folder) {
  std::error_code ignored;
  fs::path existing = folder;
  while (existing.has_relative_path() && !fs::exists(existing, ignored)) existing = existing.parent_path();
  try_to_create(existing, path_text(folder));
}

bool is_same_file(const std::string& a, const std::string& b) {
  std::error_code ignored;
  return fs::equivalent(to_path(a), to_path(b), ignored);
}

std::string extension_of(const std::string& file) { return lower_case(path_text(to_path(file).extension())); }

bool is_leftover(const fs::path& path) { return path.extension() == ".tmp"; }

}  // namespace yueqi

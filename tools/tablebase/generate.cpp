#include "tools/tablebase/generate.h"

#include <algorithm>
#include <chrono>
#include <set>

#include "engine/base/bytes.h"
#include "engine/base/files.h"
#include "engine/base/system_error.h"
#include "engine/base/text.h"
#include "tools/tablebase/make_table.h"
#include "tools/tablebase/system_memory.h"

namespace yueqi::xiangqi::tablebase {
namespace {

namespace fs = std::filesystem;

std::vector<Material> materials_named(const std::vector<std::string>& names) {
  std::vector<Material> materials;
  for (const std::string& name : names) {
    if (lower_case(name) != "one-attacker") {
      materials.push_back(Material::parse(name).canonical());
      continue;
    }
    for (const char attacker : {'R', 'N', 'C', 'P'})
      materials.push_back(Material::parse(formatted("K{}AABB-KAABB", attacker)));
  }
  return materials;
}

void add_with_smaller(Material material, std::set<Material>& all) {  // NOLINT(misc-no-recursion)
  if (material.attackers() == 0 || !all.insert(material).second) return;
  for (const Side side : both_sides) {
    for (const Kind kind : capturable_kinds) {
      if (material.count(side, kind) > 0) add_with_smaller(material.without(side, kind).canonical(), all);
    }
  }
}

int men_count(Material material) {
  int count = 0;
  for (const Kind kind : capturable_kinds) count += material.count(Side::red, kind) + material.count(Side::black, kind);
  return count;
}

// Small tables first, and each after those that it needs.
std::vector<Material> in_order(const std::set<Material>& materials) {
  std::vector<Material> ordered(materials.begin(), materials.end());
  std::ranges::stable_sort(ordered, {},
                           [](Material material) { return std::pair(material.attackers(), men_count(material)); });
  return ordered;
}

fs::path path_of(const fs::path& folder, Material material) {
  return folder / (material.name() + std::string(file_extension));
}

// A damaged table may be made again, but one that only a later Yueqi can read, or another table, is worth keeping.
void check_replaceable(const fs::path& path, Material material) {
  std::error_code ignored;
  if (!fs::exists(path, ignored)) return;
  const SharedFile file(path);
  std::string bytes(header_size, '\0');
  if (file.size() < header_size || !file.read(0, bytes) || !bytes.starts_with(file_magic)) return;
  if (ByteReader(std::string_view(bytes).substr(file_magic.size())).number<std::uint32_t>() > format_version) {
    fail("{} is in a newer format; move it away to make the table again", path_text(path));
  }
  std::optional<Header> header;
  try {
    header = Table(file).header();
  } catch (const Error&) {
    return;
  }
  if (header->material != material || header->rule.value_or(RepetitionRule::asian) != RepetitionRule::asian) {
    fail("{} holds another table; move it away to make {}", path_text(path), material.name());
  }
}

double memory_allowed(const GenerateOptions& options) {
  if (options.megabytes > 0) return options.megabytes * 0x1p20;
  if (physical_memory() == 0) fail("cannot tell how much memory there is: give --memory");
  return 0.75 * physical_memory();
}

void check_fit(Material material, double memory) {
  if (memory_needed(material) <= memory) return;
  fail("{} needs {} of memory, and {} is allowed (see --memory)", material.name(), size_text(memory_needed(material)),
       size_text(memory));
}

void state_needs(const std::vector<Material>& missing, std::size_t present, const fs::path& folder, double memory,
                 const Reporter& reporter) {
  const Material largest = std::ranges::max(missing, {}, memory_needed);
  double disk = 0;
  for (const Material material : missing) disk += disk_needed(material);
  reporter.output(sentence("{} to make, {} there already; this needs up to {} of memory, for {}, and {} of disk",
                           table_count(missing.size()), present, size_text(memory_needed(largest)), largest.name(),
                           size_text(disk)));
  check_fit(largest, memory);

  std::error_code error;
  fs::path existing = fs::absolute(folder, error);
  while (!fs::exists(existing, error) && existing.has_relative_path()) existing = existing.parent_path();
  const auto available = static_cast<double>(fs::space(existing, error).available);
  if (!error && disk > available) {
    fail("the tables need up to {} of disk, and {} has {} free", size_text(disk), path_text(folder),
         size_text(available));
  }
}

}  // namespace

void generate(const GenerateOptions& options, const Reporter& reporter) {
  if (options.folder.empty()) fail("the folder's name is empty");
  const fs::path folder = to_path(options.folder);
  const double memory = memory_allowed(options);
  std::set<Material> wanted;
  for (const Material material : materials_named(options.materials)) {
    // Past the index's limit, even listing the smaller tables would take long.
    if (Layout::indices_of(material) > Layout::most_indices) check_fit(material, memory);
    add_with_smaller(Layout(material).material(), wanted);
  }

  std::error_code error;
  TableFolder tables = fs::exists(folder, error) ? TableFolder(folder) : TableFolder();
  std::vector<Material> missing;
  for (const Material material : in_order(wanted)) {
    const Table* table = tables.find(material);
    if (table != nullptr) reporter.progress(sentence("checking {}", material.name()));
    if (table == nullptr || !table->is_whole()) {
      missing.push_back(material);
    } else if (table->header().rule.value_or(RepetitionRule::asian) != RepetitionRule::asian) {
      fail("the table {} in {} follows another rule set", material.name(), options.folder);
    }
  }
  for (const Sentence& line : tables.left_out()) reporter.warning(sentence("left out {}", line));
  if (missing.empty())
    return reporter.output(sentence("nothing to make, {} there already", table_count(wanted.size())));
  for (const Material material : missing) check_replaceable(path_of(folder, material), material);
  state_needs(missing, wanted.size() - missing.size(), folder, memory, reporter);
  if (options.dry_run) return;

  fs::create_directories(folder, error);
  if (error) fail("cannot make the folder {}: {}", options.folder, cause_of(error));
  ThreadPool pool(options.threads);
  for (std::size_t at = 0; at < missing.size(); ++at) {
    const Material material = missing[at];
    const auto started = std::chrono::steady_clock::now();
    std::string bytes;
    try {
      bytes = make_table(material, tables, folder, pool, memory, [&](const Sentence& stage) {
        reporter.progress(sentence("{} ({} of {}): {}", material.name(), at + 1, missing.size(), stage));
      });
    } catch (const std::bad_alloc&) {
      fail("the system refused the memory for {}, about {}", material.name(), size_text(memory_needed(material)));
    }
    tables.remove(material);
    write_file_atomically(path_of(folder, material), bytes);
    tables.add(path_of(folder, material));
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - started;
    reporter.output(sentence("{}: {} indices, {}, {:.1f} s", material.name(), Layout(material).indices(),
                             size_text(static_cast<double>(bytes.size())), taken.count()));
  }
}

}  // namespace yueqi::xiangqi::tablebase

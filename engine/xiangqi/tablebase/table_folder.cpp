#include "engine/xiangqi/tablebase/table_folder.h"

#include <algorithm>

#include "engine/base/files.h"
#include "engine/base/system_error.h"
#include "engine/base/text.h"

namespace yueqi::xiangqi::tablebase {

TableFolder::File::File(const std::filesystem::path& path) : name(path_text(path)) {
  const SharedFile file(path);
  try {
    table = std::make_unique<Table>(file);
  } catch (const Error& error) {
    fail("{}: {}", name, error);
  }
}

TableFolder::TableFolder(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> paths;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
    if (lower_case(path_text(entry->path().extension())) == file_extension) paths.push_back(entry->path());
  }
  if (error) fail("cannot read the folder {}: {}", path_text(folder), cause_of(error));
  std::ranges::sort(paths);
  for (const auto& path : paths) add(path);
}

void TableFolder::add(const std::filesystem::path& path) {
  try {
    auto file = std::make_unique<File>(path);
    const Material material = file->table->header().material;
    if (files_.contains(material)) fail("{}: {} holds {} too", file->name, files_[material]->name, material.name());
    files_[material] = std::move(file);
  } catch (const Error& error) {
    refusals_.push_back(sentence_of(error));
  }
}

const Table* TableFolder::find(Material material) const noexcept {
  const auto found = files_.find(material);
  return found == files_.end() || found->second->table->is_damaged() ? nullptr : found->second->table.get();
}

std::vector<const Table*> TableFolder::tables() const {
  std::vector<const Table*> tables;
  for (const auto& [material, file] : files_) {
    if (!file->table->is_damaged()) tables.push_back(file->table.get());
  }
  std::ranges::sort(tables, {}, [](const Table* table) {
    return std::tuple(table->header().material.attackers(), table->layout().indices(), table->header().material);
  });
  return tables;
}

std::vector<Sentence> TableFolder::left_out() const {
  std::vector<Sentence> lines = refusals_;
  for (const auto& [material, file] : files_) {
    if (file->table->is_damaged()) lines.push_back(sentence("{}: {}", file->name, file->table->damage()));
  }
  return lines;
}

}  // namespace yueqi::xiangqi::tablebase

#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "engine/xiangqi/tablebase/table.h"

namespace yueqi::xiangqi::tablebase {

// The tables in a folder, mapped.
class TableFolder {
 public:
  TableFolder() = default;
  // Throws Error if the folder cannot be listed.
  explicit TableFolder(const std::filesystem::path& folder);

  // Takes one more file, or notes why not.
  void add(const std::filesystem::path& path);
  // Forgets a table, and closes its file.
  void remove(Material material) { files_.erase(material); }

  // For canonical material. Null if the table is missing or known to be damaged.
  const Table* find(Material material) const noexcept;
  // Those not known to be damaged, by number of attackers and then by size.
  std::vector<const Table*> tables() const;
  // "FILE: why" for each file that is not used.
  std::vector<Sentence> left_out() const;

 private:
  struct File {
    explicit File(const std::filesystem::path& path);

    std::string name;
    std::unique_ptr<Table> table;
  };

  std::map<Material, std::unique_ptr<File>> files_;
  std::vector<Sentence> refusals_;
};

}  // namespace yueqi::xiangqi::tablebase

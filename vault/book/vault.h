// Looking positions up in a vault file, without loading it.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "vault/book/file_format.h"

namespace yueqi::vault {

struct VaultMove {
  Move move;
  Counts counts;
  bool has_twin = false;  // in a symmetric position, its mirror image is listed too, with the same counts
};

// Cheap to copy, and safe to use from many threads. Errors name the file.
class Vault {
 public:
  // The one inside the executable.
  static Vault embedded();
  // The bytes must outlive the vault. Throws Error.
  static Vault from_bytes(std::string_view bytes, const std::string& name = "vault");
  // A small file is checked whole; of a large one the header is, and each other part when it is read. An empty name
  // gives the embedded vault. Throws Error.
  static Vault open(const std::string& file);

  const std::string& name() const { return name_; }
  std::uint64_t size() const { return header_.file_size(); }

  // The legal moves known here, the most played first. Throws Error if it meets damage.
  std::vector<VaultMove> probe(const Position& position) const;
  // Reads and checks everything. Throws Error.
  Contents contents() const;

 private:
  using Source = std::function<std::string(std::uint64_t offset, std::uint64_t count)>;

  Vault(std::string name, std::uint64_t size, Source source);
  std::vector<Entry> block_for(const Key& key) const;

  std::string name_;
  Source source_;
  FileHeader header_;
};

// "vault h2e2 games 9 wins 4 draws 3 losses 2" for each move.
std::vector<std::string> probe_lines(const Vault& vault, const Position& position);

}  // namespace yueqi::vault

// Looking positions up in a vault file, without loading it, or in another program's book.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "vault/book/file_format.h"

namespace yueqi::vault {

struct VaultMove {
  Move move;
  Counts counts;
  bool has_twin = false;   // in a symmetric position, its mirror image is listed too, with the same counts
  bool is_scored = false;  // from another program's book, which ranks the moves here by weight alone
  bool is_twin = false;    // the one of those two that was not given, and comes second
  Marks marks;
  bool is_repertoire = false;    // the side to move has it in its repertoire
  bool is_opponents = false;     // the vault is a repertoire for the other side alone
  std::optional<int> shortfall;  // set by playable_moves() where the scores choose: how far it is below the best
  Finding finding;
  std::string engine;  // that gave its score
  std::string note;
};

// What Vault::probe() gives, from contents in memory.
std::vector<VaultMove> known_moves(const Contents& contents, const Position& position);

// Cheap to copy, and safe to use from many threads. Errors name the file.
class Vault {
 public:
  // The one inside the executable.
  static Vault embedded();
  // The bytes must outlive the vault. Throws Error.
  static Vault from_bytes(std::string_view bytes, const std::string& name = "vault");
  // A vault file, a book of foreign_rows.h, or several parted by ';', of which the first that knows a position answers.
  // A small vault is checked whole; of a large one the header is, and each other part when it is read. An empty name
  // gives the embedded vault. Throws Error.
  static Vault open(const std::string& files);
  // The files that open() takes the name for. It is one, semicolons and all, if such a file exists.
  static std::vector<std::string> files_in(const std::string& name);

  const std::string& name() const { return name_; }
  std::uint64_t size() const { return size_; }
  // Whether this is one vault of our own format.
  bool is_native() const { return source_ != nullptr; }

  // Of a native vault: the format's version, and its contents without the entries, notes and games.
  std::uint32_t version() const { return header_.version; }
  const Contents& preamble() const { return preamble_; }

  // The legal moves known here: a repertoire's first, then the most played, then the best scored. Throws Error if it
  // meets damage.
  std::vector<VaultMove> probe(const Position& position) const;
  // Reads and checks everything. Throws Error, also if the vault is not native.
  Contents contents() const;

 private:
  using Source = std::function<std::string(std::uint64_t offset, std::uint64_t count)>;

  Vault(std::string name, std::uint64_t size, Source source);
  static Vault open_one(const std::string& file);
  Contents block_for(const Key& key) const;

  std::string name_;
  std::uint64_t size_ = 0;
  Source source_;
  FileHeader header_;
  Contents preamble_;
  std::function<std::vector<VaultMove>(const Position&)> probe_other_;  // if it is not native
};

// "vault h2e2 games 9 wins 4 draws 3 losses 2" for each move, and then its eval_text().
std::vector<std::string> probe_lines(const Vault& vault, const Position& position);

}  // namespace yueqi::vault

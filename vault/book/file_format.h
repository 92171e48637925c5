// The bytes of a vault file: header, preamble, index, blocks of entries, game fingerprints. docs/vault.md has the
// layout.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "vault/book/contents.h"

namespace yueqi::vault {

constexpr std::uint32_t file_version = 2;

struct FileHeader {
  static constexpr std::size_t size = 72;

  std::uint32_t version = file_version;
  std::uint32_t plies = 0;
  std::uint64_t preamble_bytes = 0;
  std::uint64_t blocks = 0;
  std::uint64_t block_bytes = 0;
  std::uint64_t games = 0;
  std::uint64_t body_checksum = 0;

  std::uint64_t index_offset() const { return size + preamble_bytes; }
  std::uint64_t blocks_offset() const;
  std::uint64_t games_offset() const { return blocks_offset() + block_bytes; }
  std::uint64_t file_size() const { return games_offset() + 8 * games; }
};

// Where the entries from `first` on are. A position's moves never span two blocks.
struct IndexRow {
  static constexpr std::size_t size = 48;

  Key first;
  std::uint64_t offset = 0;  // from the first block
  std::uint32_t bytes = 0;
  std::uint32_t checksum = 0;
};

std::uint32_t short_checksum(std::string_view bytes);
bool is_vault_file(std::string_view bytes);
std::string encode_vault(const Contents& contents);

// All of these throw Error for damage, and the first also for another kind of file or a newer version.
FileHeader decode_header(std::string_view bytes, std::uint64_t file_size);
IndexRow decode_index_row(std::string_view bytes, const FileHeader& header);
// All but the entries, notes and games.
Contents decode_preamble(std::string_view bytes, const FileHeader& header);
// Adds its entries and notes.
void decode_block(std::string_view bytes, const IndexRow& row, const FileHeader& header, Contents& contents);
void check_body(std::string_view file, const FileHeader& header);
Contents decode_vault(std::string_view file);

}  // namespace yueqi::vault

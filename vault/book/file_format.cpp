#include "vault/book/file_format.h"

#include <algorithm>

#include "engine/base/bytes.h"
#include "vault/book/varint.h"

namespace yueqi::vault {
namespace {

// The line ends show up a transfer in text mode.
constexpr std::string_view magic{"Yueqi vault\r\n\x1A\n\0", 16};
constexpr std::size_t usual_block_bytes = 2048;
constexpr std::size_t max_block_bytes = 16384;

std::uint32_t short_checksum(std::string_view bytes) {
  const std::uint64_t sum = checksum(bytes);
  return static_cast<std::uint32_t>(sum ^ sum >> 32);
}

std::uint32_t read_varint(ByteReader& reader) {
  if (const auto number = take_varint(reader)) return *number;
  fail("the vault is damaged: a count is too long");
}

void append_position(std::string& block, std::span<const Entry> moves) {
  append_numbers<std::uint8_t>(block, moves[0].key.bytes);
  append_varint(block, 2 * moves.size() + std::ranges::all_of(moves, &Entry::only_black));
  for (const Entry& entry : moves) {
    append_number(block, entry.move.code());
    const auto [games, wins, draws, losses, weight] = entry.counts;
    for (const std::uint32_t count : {games, wins, draws, losses, weight}) append_varint(block, count);
  }
}

void append_index_row(std::string& index, const Key& first, std::uint64_t offset, std::string_view block) {
  std::string row;
  append_numbers<std::uint8_t>(row, first.bytes);
  append_number(row, offset);
  append_number(row, static_cast<std::uint32_t>(block.size()));
  append_number(row, short_checksum(block));
  append_number(row, short_checksum(row));
  index += row;
}

std::string encode_header(const FileHeader& header) {
  std::string bytes(magic);
  append_number(bytes, file_version);
  append_number(bytes, header.plies);
  for (const auto field :
       {header.credit_bytes, header.blocks, header.block_bytes, header.games, header.body_checksum}) {
    append_number(bytes, field);
  }
  append_number(bytes, checksum(bytes));
  return bytes;
}

}  // namespace

std::uint64_t FileHeader::blocks_offset() const { return index_offset() + blocks * IndexRow::size; }

bool is_vault_file(std::string_view bytes) { return bytes.starts_with(magic); }

std::string encode_vault(const Contents& contents) {
  std::string index;
  std::string blocks;
  for (std::span<const Entry> left = contents.entries; !left.empty();) {
    const Key first = left[0].key;
    const std::size_t offset = blocks.size();
    while (!left.empty() && blocks.size() - offset < usual_block_bytes) {
      const auto end = std::ranges::find_if(left, [&](const Entry& entry) { return entry.key != left[0].key; });
      append_position(blocks, {left.begin(), end});
      left = {end, left.end()};
    }
    append_index_row(index, first, offset, std::string_view(blocks).substr(offset));
  }

  FileHeader header{static_cast<std::uint32_t>(contents.plies), contents.credit.size(), index.size() / IndexRow::size,
                    blocks.size(), contents.games.size()};
  std::string file(FileHeader::size, '\0');
  file.reserve(header.file_size());
  ((file += contents.credit) += index) += blocks;
  if (!contents.games.empty()) append_numbers<std::uint64_t>(file, contents.games);
  header.body_checksum = checksum(std::string_view(file).substr(FileHeader::size));
  file.replace(0, FileHeader::size, encode_header(header));
  return file;
}

FileHeader decode_header(std::string_view bytes, std::uint64_t file_size) {
  if (!is_vault_file(bytes))
    fail("this is not a vault file; `yueqi vault build` makes one from records and other books");
  if (bytes.size() < FileHeader::size) fail("the vault is damaged: it is truncated inside its header");
  ByteReader reader(bytes.substr(magic.size()));
  const auto version = reader.number<std::uint32_t>();
  if (version > file_version) {
    fail("the vault has version {}, which is newer than this program's {}; upgrade Yueqi", version, file_version);
  }
  FileHeader header{reader.number<std::uint32_t>()};
  for (auto* field :
       {&header.credit_bytes, &header.blocks, &header.block_bytes, &header.games, &header.body_checksum}) {
    *field = reader.number<std::uint64_t>();
  }
  const bool is_sane = header.credit_bytes <= Contents::max_credit_bytes && header.plies <= 1'000'000 &&
                       std::max({header.blocks, header.block_bytes, header.games}) < std::uint64_t{1} << 48;
  if (!is_sane || !bytes.starts_with(encode_header(header)))
    fail("the vault is damaged: its header fails its checksum");
  if (file_size < header.file_size()) {
    fail("the vault is damaged or truncated: it has {} bytes and should have {}", file_size, header.file_size());
  }
  if (file_size > header.file_size()) {
    fail("the vault is damaged: it has {} bytes and should have {}", file_size, header.file_size());
  }
  return header;
}

IndexRow decode_index_row(std::string_view bytes, const FileHeader& header) {
  ByteReader reader(bytes);
  IndexRow row;
  reader.numbers<std::uint8_t>(row.first.bytes);
  row.offset = reader.number<std::uint64_t>();
  row.bytes = reader.number<std::uint32_t>();
  row.checksum = reader.number<std::uint32_t>();
  const std::uint32_t expected = short_checksum(bytes.substr(0, reader.offset()));
  const bool fits =
      row.bytes <= max_block_bytes && row.offset <= header.block_bytes && row.bytes <= header.block_bytes - row.offset;
  if (reader.number<std::uint32_t>() != expected || !fits) fail("the vault is damaged: its index fails its checksum");
  return row;
}

void decode_block(std::string_view bytes, const IndexRow& row, std::vector<Entry>& entries) {
  if (short_checksum(bytes) != row.checksum) fail("the vault is damaged: a block of moves fails its checksum");
  for (ByteReader reader(bytes); reader.remaining() > 0;) {
    Entry entry;
    reader.numbers<std::uint8_t>(entry.key.bytes);
    const std::uint32_t moves_and_side = read_varint(reader);
    entry.only_black = moves_and_side % 2 == 1;
    for (std::uint32_t left = moves_and_side / 2; left > 0; --left) {
      entry.move = Move::from_code(reader.number<std::uint16_t>());
      auto& [games, wins, draws, losses, weight] = entry.counts;
      for (std::uint32_t* count : {&games, &wins, &draws, &losses, &weight}) *count = read_varint(reader);
      if (!entry.counts.is_consistent() || (!entries.empty() && !comes_before(entries.back(), entry))) {
        fail("the vault is damaged: its moves are out of order or their counts do not add up");
      }
      entries.push_back(entry);
    }
  }
}

void check_body(std::string_view file, const FileHeader& header) {
  if (checksum(file.substr(FileHeader::size)) != header.body_checksum) {
    fail("the vault is damaged: its contents fail their checksum");
  }
}

Contents decode_vault(std::string_view file) {
  const FileHeader header = decode_header(file, file.size());
  check_body(file, header);
  Contents contents{static_cast<int>(header.plies), std::string(file.substr(FileHeader::size, header.credit_bytes))};
  for (std::uint64_t block = 0; block < header.blocks; ++block) {
    const IndexRow row = decode_index_row(file.substr(header.index_offset() + block * IndexRow::size), header);
    decode_block(file.substr(header.blocks_offset() + row.offset, row.bytes), row, contents.entries);
  }
  contents.games.resize(header.games);
  ByteReader(file.substr(header.games_offset())).numbers<std::uint64_t>(contents.games);
  return contents;
}

}  // namespace yueqi::vault

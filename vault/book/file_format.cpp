#include "vault/book/file_format.h"

#include <algorithm>

#include "engine/base/bytes.h"
#include "vault/book/blocks.h"

namespace yueqi::vault {
namespace {

// The line ends show up a transfer in text mode.
constexpr std::string_view magic{"Yueqi vault\r\n\x1A\n\0", 16};
// Room for a position whose every move has the longest note.
constexpr std::size_t max_block_bytes = 128 * Contents::max_note_bytes;
constexpr std::size_t max_preamble_bytes = 1 << 16;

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
  append_number(bytes, header.version);
  append_number(bytes, header.plies);
  for (const auto field :
       {header.preamble_bytes, header.blocks, header.block_bytes, header.games, header.body_checksum}) {
    append_number(bytes, field);
  }
  append_number(bytes, checksum(bytes));
  return bytes;
}

std::string encode_preamble(const Contents& contents) {
  std::string bytes;
  append_number(bytes, contents.repertoire.bits);
  append_number(bytes, static_cast<std::uint8_t>(contents.rule));
  append_number(bytes, static_cast<std::uint8_t>(contents.engines.size()));
  for (const std::string& name : contents.engines) {
    append_number(bytes, static_cast<std::uint8_t>(name.size()));
    bytes += name;
  }
  bytes += contents.credit;
  append_number(bytes, short_checksum(bytes));
  return bytes;
}

}  // namespace

std::uint32_t short_checksum(std::string_view bytes) {
  const std::uint64_t sum = checksum(bytes);
  return static_cast<std::uint32_t>(sum ^ sum >> 32);
}

std::uint64_t FileHeader::blocks_offset() const { return index_offset() + blocks * IndexRow::size; }

bool is_vault_file(std::string_view bytes) { return bytes.starts_with(magic); }

std::string encode_vault(const Contents& contents) {
  std::string index;
  std::string blocks;
  for (std::span<const Entry> left = contents.entries; !left.empty();) {
    const Key first = left[0].key;
    const std::size_t offset = blocks.size();
    left = append_block(blocks, left, contents);
    append_index_row(index, first, offset, std::string_view(blocks).substr(offset));
  }

  const std::string preamble = encode_preamble(contents);
  FileHeader header{.plies = static_cast<std::uint32_t>(contents.plies),
                    .preamble_bytes = preamble.size(),
                    .blocks = index.size() / IndexRow::size,
                    .block_bytes = blocks.size(),
                    .games = contents.games.size()};
  std::string file(FileHeader::size, '\0');
  file.reserve(header.file_size());
  ((file += preamble) += index) += blocks;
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
  FileHeader header{version, reader.number<std::uint32_t>()};
  for (auto* field :
       {&header.preamble_bytes, &header.blocks, &header.block_bytes, &header.games, &header.body_checksum}) {
    *field = reader.number<std::uint64_t>();
  }
  const bool is_sane = header.preamble_bytes <= max_preamble_bytes && header.plies <= 1'000'000 &&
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

Contents decode_preamble(std::string_view bytes, const FileHeader& header) {
  Contents contents{static_cast<int>(header.plies)};
  if (header.version == 1) {
    contents.credit = bytes;
    return contents;
  }
  const std::string_view body = bytes.substr(0, bytes.size() - std::min<std::size_t>(bytes.size(), 4));
  if (body.size() < 3 || ByteReader(bytes.substr(body.size())).number<std::uint32_t>() != short_checksum(body) ||
      static_cast<std::uint8_t>(body[1]) >= repetition_rule_names.size()) {
    fail("the vault is damaged: its header fails its checksum");
  }
  ByteReader reader(body);
  contents.repertoire.bits = reader.number<std::uint8_t>();
  contents.rule = static_cast<RepetitionRule>(reader.number<std::uint8_t>());
  for (int left = reader.number<std::uint8_t>(); left > 0; --left)
    contents.engines.emplace_back(reader.take(reader.number<std::uint8_t>()));
  contents.credit = reader.take(reader.remaining());
  return contents;
}

void decode_block(std::string_view bytes, const IndexRow& row, const FileHeader& header, Contents& contents) {
  if (short_checksum(bytes) != row.checksum) fail("the vault is damaged: a block of moves fails its checksum");
  read_block(bytes, header.version, contents);
}

void check_body(std::string_view file, const FileHeader& header) {
  if (checksum(file.substr(FileHeader::size)) != header.body_checksum) {
    fail("the vault is damaged: its contents fail their checksum");
  }
}

Contents decode_vault(std::string_view file) {
  const FileHeader header = decode_header(file, file.size());
  check_body(file, header);
  Contents contents = decode_preamble(file.substr(FileHeader::size, header.preamble_bytes), header);
  for (std::uint64_t block = 0; block < header.blocks; ++block) {
    const IndexRow row = decode_index_row(file.substr(header.index_offset() + block * IndexRow::size), header);
    decode_block(file.substr(header.blocks_offset() + row.offset, row.bytes), row, header, contents);
  }
  contents.games.resize(header.games);
  ByteReader(file.substr(header.games_offset())).numbers<std::uint64_t>(contents.games);
  return contents;
}

}  // namespace yueqi::vault

#include "engine/xiangqi/tablebase/table.h"

#include "engine/base/bytes.h"
#include "engine/base/text.h"

namespace yueqi::xiangqi::tablebase {
namespace {

constexpr std::size_t rule_field_size = 16;
constexpr std::string_view any_rule = "any";

struct BlockEntry {
  std::uint64_t offset;
  std::uint32_t size;
  std::uint32_t sum;
};
static_assert(sizeof(BlockEntry) == 16);

// With the number in it, a block in another's place fails too.
std::uint32_t block_checksum(std::string_view block, std::uint64_t number) {
  return static_cast<std::uint32_t>((checksum(block) + number) * 0x9E3779B97F4A7C15 >> 32);
}

std::optional<RepetitionRule> rule_named(std::string_view field) {
  const std::string_view name = field.substr(0, field.find('\0'));
  if (name == any_rule) return std::nullopt;
  for (std::size_t at = 0; at < repetition_rule_names.size(); ++at) {
    if (repetition_rule_names[at].flag == name) return static_cast<RepetitionRule>(at);
  }
  fail("it was made under the rule set {}, which is unknown to this Yueqi", quote(name));
}

template <typename Reader>
Header read_header(std::uint64_t file_size, const Reader& read) {
  std::string bytes(std::min<std::uint64_t>(file_size, header_size), '\0');
  if (!read(0, bytes)) bytes.clear();
  ByteReader reader(bytes);
  reader.expect_header(file_magic, format_version, "tablebase");
  Header header;
  const auto size = reader.number<std::uint64_t>();
  const auto material = Material::from_code(reader.number<std::uint32_t>());
  const std::string_view rule = reader.take(rule_field_size);
  const auto flags = reader.number<std::uint16_t>();
  header.first_rule_step = reader.number<std::uint16_t>();
  header.highest_mate_code = reader.number<Code>();
  for (Header::Census& census : header.census) {
    for (std::uint64_t* count : {&census.wins, &census.draws, &census.losses}) *count = reader.number<std::uint64_t>();
    reader.numbers<std::uint16_t>(census.longest_win);
  }
  reader.expect_checksum();

  if (file_size < size) fail("truncated: it has {} bytes, not {}", file_size, size);
  if (file_size > size) fail("damaged: it has {} bytes, not {}", file_size, size);
  header.rule = rule_named(rule);
  if (!material || !material->is_canonical() || material->both_armed() != header.rule.has_value() || flags > 7) {
    fail("damaged: the header describes no table");
  }
  header.material = *material;
  header.wide = {(flags & 1) != 0, (flags & 2) != 0};
  header.uses_rule = (flags & 4) != 0;
  return header;
}

}  // namespace

std::string table_bytes(const Header& header, std::span<const std::string> blocks) {
  std::uint64_t offset = header_size + blocks.size() * sizeof(BlockEntry);
  std::uint64_t size = offset;
  for (const std::string& block : blocks) size += block.size();

  std::string bytes(file_magic);
  bytes.reserve(size);
  append_number(bytes, format_version);
  append_number(bytes, size);
  append_number(bytes, header.material.code());
  std::string rule(header.rule ? names_of(*header.rule).flag : any_rule);
  rule.resize(rule_field_size);
  bytes += rule;
  append_number<std::uint16_t>(bytes, header.wide[0] + 2 * header.wide[1] + 4 * header.uses_rule);
  append_number(bytes, header.first_rule_step);
  append_number(bytes, header.highest_mate_code);
  for (const Header::Census& census : header.census) {
    for (const std::uint64_t count : {census.wins, census.draws, census.losses}) append_number(bytes, count);
    append_numbers<std::uint16_t>(bytes, census.longest_win);
  }
  append_number(bytes, checksum(bytes));

  for (std::size_t number = 0; number < blocks.size(); ++number) {
    append_number(bytes, offset);
    append_number(bytes, static_cast<std::uint32_t>(blocks[number].size()));
    append_number(bytes, block_checksum(blocks[number], number));
    offset += blocks[number].size();
  }
  for (const std::string& block : blocks) bytes += block;
  return bytes;
}

Table::Table(std::string_view bytes)
    : Table(bytes.size(), [bytes](std::uint64_t offset, std::span<char> into) {
        return bytes.copy(into.data(), into.size(), offset) == into.size();
      }) {}

Table::Table(const SharedFile& file)
    : Table(file.size(), [file](std::uint64_t offset, std::span<char> into) { return file.read(offset, into); }) {}

Table::Table(std::uint64_t size, Reader read)
    : size_(size), read_(std::move(read)), header_(read_header(size_, read_)), layout_(header_.material) {
  if (blocks() > (size_ - header_size) / sizeof(BlockEntry)) fail("damaged: the list of blocks is cut short");
}

std::string_view Table::block(std::uint64_t number, Buffer& buffer) const {
  BlockEntry entry{};
  if (read_(header_size + number * sizeof entry, {reinterpret_cast<char*>(&entry), sizeof entry}) && entry.size > 0 &&
      entry.size <= buffer.size() && entry.offset <= size_ && entry.size <= size_ - entry.offset &&
      read_(entry.offset, {buffer.data(), entry.size})) {
    const std::string_view block(buffer.data(), entry.size);
    if (block_checksum(block, number) == entry.sum) return block;
  }
  mark_damaged(number);
  return {};
}

bool Table::is_whole() const {
  Buffer buffer;
  for (std::uint64_t number = 0; number < blocks() && !is_damaged(); ++number) block(number, buffer);
  return !is_damaged();
}

Sentence Table::damage() const {
  return sentence("damaged: block {} of {} is wrong", damaged_block_.load(std::memory_order_relaxed), blocks());
}

}  // namespace yueqi::xiangqi::tablebase

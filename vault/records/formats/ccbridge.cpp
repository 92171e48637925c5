// CCBridge's single records (CBR) and libraries of them (CBL).
#include "engine/base/bytes.h"
#include "engine/base/text.h"
#include "vault/records/encoding.h"
#include "vault/records/formats.h"

namespace yueqi::vault {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view record_magic = "CCBridge Record\0"sv;
constexpr std::string_view library_magic = "CCBridgeLibrary\0"sv;
constexpr std::size_t library_block = 4096;

struct TextField {
  std::string_view tag;
  std::size_t offset;
  std::size_t size = 64;
};
constexpr std::array<TextField, 6> text_fields{
    {{"Title", 180, 128}, {"Event", 692}, {"Date", 884}, {"Site", 948}, {"Red", 1076}, {"Black", 1300}}};

// Rubbish follows the terminator.
std::string field_text(std::string_view field) {
  std::size_t end = 0;
  while (end < field.size() && field.substr(end, 2) != "\0\0"sv) end += 2;
  return decode_text(field.substr(0, end), Encoding::utf16_little);
}

Square square_from_top(int file, int row) {
  return file < xiangqi::file_count && row < xiangqi::rank_count ? xiangqi::make_square(file, 9 - row) : Square::none;
}
Square square_of_index(int at) { return square_from_top(at % 9, at / 9); }
Square square_of_nibbles(int code) { return square_from_top(code / 16, code % 16); }

// `bytes` begin with the side to move; the board follows at 8.
xiangqi::Setup read_setup(std::string_view bytes) {
  constexpr std::array kinds{Kind::rook, Kind::knight, Kind::bishop, Kind::advisor,
                             Kind::king, Kind::cannon, Kind::pawn};
  xiangqi::Setup setup;
  setup.side_to_move = bytes[0] == 2 ? Side::black : Side::red;
  for (int at = 0; at < xiangqi::point_count; ++at) {
    const auto code = static_cast<std::uint8_t>(bytes[8 + at]);
    if (code == 0) continue;
    const int side = code / 16 - 1;
    const int kind = code % 16 - 1;
    if (side < 0 || side > 1 || kind < 0 || kind > 6) fail("bad start position: {:#x} is no piece", code);
    setup[square_of_index(at)] = {static_cast<Side>(side), kinds[kind]};
  }
  return setup;
}

StoredNode read_node(ByteReader& reader, Square (*square_of)(int)) {
  std::array<std::uint8_t, 4> fields{};
  reader.numbers<std::uint8_t>(fields);
  StoredNode node{{square_of(fields[2]), square_of(fields[3])}, (fields[0] & 1) == 0, (fields[0] & 2) != 0};
  if ((fields[0] & 4) != 0) node.comment = field_text(reader.take(reader.number<std::uint32_t>()));
  return node;
}

Record read_one(std::string_view bytes, Sentences& warnings) {
  ByteReader reader(bytes);
  const int version = reader.take(20).back() & 255;
  if (version > 2) warnings.push_back(sentence("CBR version {} was read as version 2", version));
  // Version 1 has a shorter header, of which only the title is known, and another code for squares.
  const bool is_old = version == 1;
  reader.take((is_old ? 1856 : 2112) - reader.offset());
  const xiangqi::Setup setup = read_setup(reader.take(102));
  const auto next_node = [&] { return read_node(reader, is_old ? square_of_nibbles : square_of_index); };
  Record record = read_stored_tree(setup, next_node, warnings);
  if (is_old) {
    record.set_tag("Title", trim(field_text(bytes.substr(52, 64))));
    return record;
  }
  record.result = stored_result(bytes[2076] & 255);
  for (const auto& [tag, offset, size] : text_fields) record.set_tag(tag, trim(field_text(bytes.substr(offset, size))));
  return record;
}

void read_library(std::string_view bytes, GameSink& sink) {
  const std::size_t first = bytes.find(record_magic);
  if (first == std::string_view::npos) fail("the CBL library is empty or truncated: it holds no record");
  bool last_is_whole = false;
  for (std::size_t at = first; at != std::string_view::npos;) {
    const std::size_t next = bytes.find(record_magic, at + record_magic.size());
    last_is_whole = false;
    sink.add_game([&](Sentences& warnings) {
      Record record = read_one(bytes.substr(at, next - at), warnings);
      last_is_whole = true;
      return record;
    });
    at = next;
  }
  if (last_is_whole && (bytes.size() - first) % library_block != 0) {
    sink.add_game(
        [](Sentences&) -> Record { fail("truncated: the library ends inside a block, so games may be missing"); });
  }
}

}  // namespace

bool is_ccbridge(std::string_view bytes) {
  return bytes.starts_with("CCBridge") && bytes.substr(0, 32).find('\0') != std::string_view::npos;
}

void read_ccbridge(std::string_view bytes, GameSink& sink) {
  if (bytes.starts_with(record_magic)) {
    sink.add_game([&](Sentences& warnings) { return read_one(bytes, warnings); });
  } else if (bytes.starts_with(library_magic)) {
    read_library(bytes, sink);
  } else {
    fail("this CCBridge file has the compressed layout, which is not supported; save it again as CBL or PGN");
  }
}

}  // namespace yueqi::vault

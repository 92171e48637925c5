// XQStudio's XQF: a 1024-byte header and a move tree, both scrambled from version 11 on.
#include "vault/records/formats/xqf.h"
#include "engine/base/bytes.h"
#include "engine/base/text.h"
#include "vault/records/encoding.h"
#include "vault/records/formats.h"

namespace yueqi::vault {
namespace {

constexpr std::size_t header_size = xqf_header_size;
constexpr int last_plain_version = 10;

Square square_of_code(std::uint8_t code) {
  return code < 90 ? xiangqi::make_square(code / 10, code % 10) : Square::none;
}

class XqfFile {
 public:
  XqfFile(std::string_view bytes, std::string_view encoding) : bytes_(bytes), encoding_(encoding) {
    if (bytes.size() < header_size) fail("truncated: an XQF header has 1024 bytes, and the file has {}", bytes.size());
    if (version() > last_plain_version) unscramble();
  }

  Record read(Sentences& warnings) const {
    ByteReader reader(bytes_);
    reader.take(header_size);
    const auto next_node = [&] {
      const bool is_root = reader.offset() == header_size;
      StoredNode node = read_node(reader);
      // Some writers of the plain version announce a first move whether or not there is one.
      if (is_root && node.has_next && reader.remaining() == 0 && version() <= last_plain_version) {
        node.has_next = false;
        warnings.push_back(sentence("the file ends where its first move should be: it has no moves, or is truncated"));
      }
      return node;
    };
    Record record = read_stored_tree(setup(), next_node, warnings);
    record.result = stored_result(byte(51));
    for (const auto& [tag, offset, size] : xqf_text_fields) {
      const std::string text = bytes_.substr(offset + 1, std::min<std::size_t>(byte(offset), size));
      std::string value = text_of(text);
      // A full field may end inside a character.
      if (value.ends_with("\uFFFD")) value.resize(value.size() - 3);
      record.set_tag(tag, trim(value));
    }
    return record;
  }

 private:
  std::uint8_t byte(std::size_t offset) const { return bytes_[offset]; }
  int version() const { return byte(2); }

  std::string text_of(std::string_view bytes) const {
    return bytes.empty() ? std::string() : without_entities(decode_text(bytes, encoding_));
  }

  void unscramble() {
    const auto mix = [&](std::size_t offset, unsigned factor) {
      return static_cast<std::uint8_t>((54U * byte(offset) * byte(offset) + 221) * factor);
    };
    piece_key_ = mix(13, byte(13));
    from_key_ = mix(14, piece_key_);
    to_key_ = mix(15, from_key_);
    comment_key_ = (256 * byte(12) + byte(13)) % 32000 + 767;

    constexpr std::string_view phrase = "[(C) Copyright Mr. Dong Shiwei.]";
    for (std::size_t at = header_size; at < bytes_.size(); ++at) {
      const int mask = byte(8 + at % 4) | (byte(12 + at % 4) & byte(3));
      bytes_[at] = static_cast<char>(byte(at) - (phrase[at % phrase.size()] & mask));
    }
  }

  xiangqi::Setup setup() const {
    std::array<Square, 32> squares{};
    const std::size_t shift = version() >= 12 ? piece_key_ + 1 : 0;
    for (std::size_t slot = 0; slot < squares.size(); ++slot) {
      squares[(slot + shift) % squares.size()] = square_of_code(byte(16 + slot) - piece_key_);
    }
    xiangqi::Setup board = setup_from_piece_list(squares);
    board.side_to_move = byte(50) == 1 ? Side::black : Side::red;
    return board;
  }

  StoredNode read_node(ByteReader& reader) const {
    std::array<std::uint8_t, 4> fields{};
    reader.numbers<std::uint8_t>(fields);
    const bool plain = version() <= last_plain_version;
    StoredNode node{{square_of_code(fields[0] - 24 - from_key_), square_of_code(fields[1] - 32 - to_key_)},
                    (fields[2] & (plain ? 0xF0 : 0x80)) != 0,
                    (fields[2] & (plain ? 0x0F : 0x40)) != 0};
    if (plain || (fields[2] & 0x20) != 0) {
      node.comment = text_of(reader.take(reader.number<std::uint32_t>() - comment_key_));
    }
    return node;
  }

  std::string bytes_;
  std::string_view encoding_;
  std::uint8_t piece_key_ = 0;
  std::uint8_t from_key_ = 0;
  std::uint8_t to_key_ = 0;
  std::uint32_t comment_key_ = 0;
};

}  // namespace

bool is_xqf(std::string_view bytes) {
  // Text may begin with "XQ" and a line end, which is also a version byte, but it has no zero bytes.
  return bytes.starts_with("XQ") && bytes.substr(0, header_size).find('\0') != std::string_view::npos;
}

void read_xqf(std::string_view bytes, GameSink& sink) {
  // The format is older than Unicode, so such an encoding was meant for the text files beside this one.
  const bool is_named = !sink.encoding().empty() && !lower_case(sink.encoding()).starts_with("utf");
  const std::string_view encoding = is_named ? sink.encoding() : Encoding::gbk;
  sink.add_game([&](Sentences& warnings) { return XqfFile(bytes, encoding).read(warnings); });
}

}  // namespace yueqi::vault

// Little-endian fields and checksums, for binary formats that are the same on every platform.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

#include "engine/base/error.h"

namespace yueqi {

static_assert(std::endian::native == std::endian::little, "the file formats are copied to and from memory as they are");

// 64-bit FNV-1a.
constexpr std::uint64_t checksum(std::string_view bytes) {
  std::uint64_t sum = 0xCBF29CE484222325;
  for (const char byte : bytes) sum = (sum ^ static_cast<unsigned char>(byte)) * 0x100000001B3;
  return sum;
}

template <typename Number>
void append_numbers(std::string& bytes, std::span<const Number> numbers) {
  static_assert(std::is_arithmetic_v<Number>);
  bytes.append(reinterpret_cast<const char*>(numbers.data()), numbers.size_bytes());
}

template <typename Number>
void append_number(std::string& bytes, Number number) {
  append_numbers<Number>(bytes, {&number, 1});
}

// Reads fields in order, and throws Error at the end of the data.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : bytes_(bytes) {}

  std::size_t offset() const { return offset_; }
  std::size_t remaining() const { return bytes_.size() - offset_; }

  std::string_view take(std::size_t count) {
    if (count > remaining()) fail("truncated: {} bytes needed at byte {}, {} left", count, offset_, remaining());
    offset_ += count;
    return bytes_.substr(offset_ - count, count);
  }

  template <typename Number>
  void numbers(std::span<Number> into) {
    static_assert(std::is_arithmetic_v<Number>);
    if (!into.empty()) std::memcpy(into.data(), take(into.size_bytes()).data(), into.size_bytes());
  }

  template <typename Number>
  Number number() {
    Number value{};
    numbers<Number>({&value, 1});
    return value;
  }

  // Takes the magic text and the u32 version that start each of our formats, and returns that version.
  std::uint32_t expect_header(std::string_view magic, std::uint32_t newest, std::string_view format_name) {
    if (!bytes_.substr(offset_).starts_with(magic)) fail("not a Yueqi {}", format_name);
    take(magic.size());
    const auto found = number<std::uint32_t>();
    if (found < 1 || found > newest) {
      fail("{} format {} is unknown to this Yueqi, whose newest is format {}", format_name, found, newest);
    }
    return found;
  }

  // Takes the u64 checksum of everything before it, which must end the data.
  void expect_checksum() {
    const std::uint64_t expected = checksum(bytes_.substr(0, offset_));
    if (number<std::uint64_t>() != expected || remaining() != 0) fail("damaged: the checksum is wrong");
  }

 private:
  std::string_view bytes_;
  std::size_t offset_ = 0;
};

}  // namespace yueqi

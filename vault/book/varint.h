// Numbers in seven bits a byte, the lowest first.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "engine/base/bytes.h"

namespace yueqi::vault {

inline void append_varint(std::string& bytes, std::uint64_t number) {
  for (; number >= 0x80; number >>= 7) bytes += static_cast<char>(number | 0x80);
  bytes += static_cast<char>(number);
}

// Nothing if it is too long. Throws Error at the end of the data.
template <typename Number = std::uint32_t>
std::optional<Number> take_varint(ByteReader& reader) {
  Number number = 0;
  for (unsigned shift = 0; shift < 8 * sizeof(Number); shift += 7) {
    const Number byte = reader.number<std::uint8_t>();
    number |= (byte & 0x7F) << shift;
    if (byte < 0x80) return number;
  }
  return std::nullopt;
}

}  // namespace yueqi::vault

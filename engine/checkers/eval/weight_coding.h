// Rows of small numbers in a Rice code, which halves a network's file.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "engine/base/bytes.h"

namespace yueqi::checkers {

// A row is a byte K and then, from the lowest bit of each byte on, its numbers: each is folded to 0, -1, 1, -2 and so
// on, and written as its K lowest bits, a 1 for each unit of the rest, and a 0.
void append_coded_row(std::string& bytes, std::span<const std::int16_t> row);
// Throws Error.
void read_coded_row(ByteReader& reader, std::span<std::int16_t> row);

}  // namespace yueqi::checkers

#include "engine/checkers/eval/weight_coding.h"

namespace yueqi::checkers {
namespace {

constexpr int most_low_bits = 15;

unsigned folded_number(int number) { return number < 0 ? -2 * number - 1 : 2 * number; }

}  // namespace

void append_coded_row(std::string& bytes, std::span<const std::int16_t> row) {
  std::size_t total = 0;
  for (const int number : row) total += folded_number(number);
  int low_bits = 0;
  while (low_bits < most_low_bits && row.size() << (low_bits + 1) < total + total / 4) ++low_bits;
  append_number<std::uint8_t>(bytes, low_bits);
  int used = 0;
  const auto put = [&](unsigned bit) {
    if (used % 8 == 0) bytes += '\0';
    bytes.back() = static_cast<char>(bytes.back() | bit << used++ % 8);
  };
  for (const int number : row) {
    const unsigned folded = folded_number(number);
    for (int bit = 0; bit < low_bits; ++bit) put(folded >> bit & 1);
    for (unsigned rest = folded >> low_bits; rest > 0; --rest) put(1);
    put(0);
  }
}

void read_coded_row(ByteReader& reader, std::span<std::int16_t> row) {
  const auto refuse = [&] { fail("damaged: a weight before byte {} is too large", reader.offset()); };
  const int low_bits = reader.number<std::uint8_t>();
  if (low_bits > most_low_bits) refuse();
  unsigned waiting = 1;  // the bits that are left of the last byte, below a 1
  const auto take = [&] {
    if (waiting == 1) waiting = 256U | reader.number<std::uint8_t>();
    const unsigned bit = waiting & 1;
    waiting >>= 1;
    return bit;
  };
  for (std::int16_t& number : row) {
    unsigned folded = 0;
    for (int bit = 0; bit < low_bits; ++bit) folded |= take() << bit;
    while (take() != 0) {
      folded += 1U << low_bits;
      if (folded > UINT16_MAX) refuse();
    }
    number = static_cast<std::int16_t>((folded & 1) != 0 ? ~(folded >> 1) : folded >> 1);
  }
}

}  // namespace yueqi::checkers

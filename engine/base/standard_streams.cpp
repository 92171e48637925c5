#include "engine/base/standard_streams.h"

#include <cerrno>
#include <system_error>

#include "engine/base/error.h"
#include "engine/base/system_error.h"

namespace yueqi {

std::string read_standard_input(std::uint64_t size_limit) {
  use_binary_mode(stdin);
  std::string bytes;
  std::string piece(std::size_t{1} << 16, '\0');
  while (const std::size_t count = std::fread(piece.data(), 1, piece.size(), stdin)) {
    if (bytes.size() + count > size_limit) fail("standard input is over the limit of {} bytes", size_limit);
    bytes.append(piece, 0, count);
  }
  if (std::ferror(stdin) != 0) fail("cannot read standard input: {}", cause_of(errno));
  return bytes;
}

std::string with_controls_spelt(std::string_view text) {
  std::string shown;
  std::size_t done = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool is_c1 = text[at] == '\xC2' && at + 1 < text.size() && (text[at + 1] & 0xE0) == 0x80;
    const auto code = static_cast<unsigned char>(text[at + is_c1]);
    if (!is_c1 && code != 0x7F && (code >= ' ' || code == '\n' || code == '\t')) continue;
    (shown += text.substr(done, at - done)) += formatted("<{:02X}>", code);
    at += is_c1;
    done = at + 1;
  }
  shown += text.substr(done);
  return shown;
}

}  // namespace yueqi

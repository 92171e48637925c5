#include "vault/database/ecco.h"

#include <algorithm>
#include <unordered_map>

#include "engine/base/text.h"
#include "engine/xiangqi/board/move_text.h"
#include "vault/database/position_index.h"
#include "vault/notation/glyphs.h"

namespace yueqi::embedded {
std::string_view ecco_lines();
}

namespace yueqi::vault {
namespace {

// A code, or its letter and first digit, in upper case. Empty for other text.
std::string ecco_start(std::string_view text) {
  std::string code = lower_case(trim(folded(text)));
  const bool is_code = (code.size() == 2 || code.size() == 3) && code[0] >= 'a' && code[0] <= 'e' &&
                       code.find_first_not_of("0123456789", 1) == std::string::npos;
  if (!is_code) return {};
  code[0] -= 'a' - 'A';
  return code;
}

std::unordered_map<std::uint64_t, std::string_view> codes_by_position() {
  std::unordered_map<std::uint64_t, std::string_view> codes;
  for (const std::string_view line : split(embedded::ecco_lines(), '\n')) {
    const std::vector<std::string_view> words = split_words(line);
    if (words.empty() || line.starts_with('#')) continue;
    Position position = standard_start().position;
    for (const std::string_view move : std::span(words).subspan(1)) position.make(xiangqi::parse_move(move).value());
    codes[PositionHash(position).either()] = words[0];
  }
  return codes;
}

}  // namespace

std::optional<EccoRange> read_ecco_range(std::string_view text) {
  const std::vector<std::string_view> ends = split(text, '-');
  if (ends.empty() || ends.size() > 2) return std::nullopt;
  EccoRange range{ecco_start(ends.front()), ecco_start(ends.back())};
  if (range.first.empty() || range.last.empty()) return std::nullopt;
  range.first.resize(3, '0');
  range.last.resize(3, '9');
  return range.first <= range.last ? std::optional(range) : std::nullopt;
}

std::string ecco_of(std::string_view tag, Position start, std::span<const Move> moves) {
  if (std::string tagged = ecco_start(tag); tagged.size() == 3) return tagged;
  static const auto codes = codes_by_position();
  std::string_view code;
  PositionHash hash(start);
  for (const Move move : moves.first(std::min<std::size_t>(moves.size(), ecco_plies))) {
    hash.update(start, move);
    start.make(move);
    if (const auto found = codes.find(hash.either()); found != codes.end()) code = found->second;
  }
  return std::string(code);
}

}  // namespace yueqi::vault

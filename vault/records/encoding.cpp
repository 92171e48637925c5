#include "vault/records/encoding.h"

#include <uchardet.h>
#include <utf8.h>

#include <algorithm>
#include <array>
#include <memory>

#include "engine/base/format.h"
#include "engine/base/text.h"
#include "vault/notation/written_move.h"

namespace yueqi::vault {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t sample_bytes = 2048;

bool is_high_byte(char byte) { return (byte & 0x80) != 0; }
constexpr auto is_line_end = [](char byte) { return byte == '\r' || byte == '\n'; };

std::string_view marked_encoding(std::string_view bytes) {
  if (bytes.starts_with("\xEF\xBB\xBF")) return Encoding::utf8;
  if (bytes.starts_with("\xFF\xFE")) return Encoding::utf16_little;
  return bytes.starts_with("\xFE\xFF") ? Encoding::utf16_big : "";
}

// uchardet knows UTF-16 only by its mark. Without one, it shows in the zero halves of spaces, digits and line ends.
std::string_view unmarked_utf16(std::string_view bytes) {
  bytes = bytes.substr(0, sample_bytes);
  if (bytes.find('\0') == std::string_view::npos) return {};
  std::array<std::size_t, 2> halves{};
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    halves[0] += bytes[at + 1] == 0 && bytes[at] >= '\t' && !is_high_byte(bytes[at]);
    halves[1] += bytes[at] == 0 && bytes[at + 1] >= '\t' && !is_high_byte(bytes[at + 1]);
  }
  const std::size_t most = std::max(halves[0], halves[1]);
  if (most * 32 < bytes.size() || most == 0) return {};
  // A lone zero at the end is what a C program leaves behind.
  if (most == 1 && bytes.ends_with('\0') && !std::ranges::any_of(bytes, is_high_byte)) return {};
  return halves[0] >= halves[1] ? Encoding::utf16_little : Encoding::utf16_big;
}

std::string mended_utf8(std::string_view bytes) {
  if (utf8::is_valid(bytes.begin(), bytes.end())) return std::string(bytes);
  // utfcpp throws at a character that the end of the input cuts off.
  const std::string padded = std::string(bytes) + '\n';
  std::string text;
  utf8::replace_invalid(padded.begin(), padded.end(), std::back_inserter(text));
  text.pop_back();
  return text;
}

// The lines that are not plain ASCII, as far as the sample's size.
std::string telling_lines(std::string_view bytes) {
  std::string sample;
  while (sample.size() < sample_bytes) {
    const std::size_t high = std::ranges::find_if(bytes, is_high_byte) - bytes.begin();
    if (high == bytes.size()) break;
    std::size_t start = high;
    while (start > 0 && high - start < 40 && !is_line_end(bytes[start - 1])) --start;
    bytes.remove_prefix(start);
    const std::string_view piece(bytes.begin(), std::ranges::find_if(bytes.substr(0, sample_bytes), is_line_end));
    (sample += piece) += '\n';
    bytes.remove_prefix(piece.size());
  }
  return sample;
}

// A few bad bytes, such as a character cut off, do not make a UTF-8 file something else.
bool is_damaged_utf8(std::string_view sample) {
  std::ptrdiff_t allowed = std::ranges::count_if(sample, is_high_byte) / 7;
  for (auto at = sample.begin(); (at = utf8::find_invalid(at, sample.end())) != sample.end(); ++at) {
    if (--allowed < 0) return false;
  }
  return true;
}

std::string ask_uchardet(std::string_view sample) {
  const std::unique_ptr<uchardet, void (*)(uchardet_t)> detector(uchardet_new(), uchardet_delete);
  // It names no Chinese encoding until it has seen more characters than a short record has.
  std::string repeated(sample);
  while (repeated.size() < sample_bytes / 2) repeated += sample;
  uchardet_handle_data(detector.get(), repeated.data(), repeated.size());
  uchardet_data_end(detector.get());
  return uchardet_get_charset(detector.get());
}

bool has_any_of(std::string_view text, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words, [&](std::string_view word) { return text.find(word) != std::string_view::npos; });
}

// Whether the text has a move in Chinese or full-width characters, which no wrong decoding gives.
bool has_wide_move(std::string_view text) {
  if (!has_any_of(text, {"平", "进", "進", "退", "＝", "＋", "－", "．", "２", "３"})) return false;
  for (Glyphs glyphs(text); !glyphs.done(); glyphs.take()) {
    if (Glyphs ahead = glyphs; is_high_byte(glyphs.rest()[0]) && scan_move(ahead)) return true;
  }
  return false;
}

struct Detection {
  std::string encoding;
  bool is_sure = true;
};

Detection detect_encoding(std::string_view bytes) {
  if (const auto wide = unmarked_utf16(bytes); !wide.empty()) return {std::string(wide)};
  if (utf8::is_valid(bytes.begin(), bytes.end())) return {std::string(Encoding::utf8)};
  const std::string sample = telling_lines(bytes);
  if (is_damaged_utf8(sample)) return {std::string(Encoding::utf8)};
  // A record's moves are surer than any statistics: uchardet misnames one Big5 record in 700, and is slow.
  // The last lines nearly always have one, and cost little to decode.
  const std::size_t last_lines = sample.size() > 48 ? sample.rfind('\n', sample.size() - 48) + 1 : 0;
  for (const std::size_t from : {last_lines, std::size_t{0}}) {
    for (const std::string_view encoding : {Encoding::gbk, Encoding::big5}) {
      if (has_wide_move(decode_code_page(std::string_view(sample).substr(from), encoding)))
        return {std::string(encoding)};
    }
  }

  const std::string named = ask_uchardet(sample);
  if (named == Encoding::gbk || named == Encoding::big5) {
    return {named, std::ranges::count_if(sample, is_high_byte) >= 200};
  }
  // Its other answers are guesses among some thirty alphabets, of which records use only the Western one. There,
  // accented letters do not come three in a row.
  const auto is_like = [](char byte, bool high) { return is_high_byte(byte) == high; };
  const bool is_chinese = std::search_n(sample.begin(), sample.end(), 3, true, is_like) != sample.end();
  return {std::string(is_chinese ? Encoding::gbk : Encoding::western), false};
}

bool has_record_words(std::string_view text) {
  return has_any_of(text, {"红胜", "紅勝", "黑胜", "黑勝", "和棋", "和局", "象棋"});
}

// A crash leaves zeros where data never reached the disk.
Sentence zeroed_stretch(std::string_view text) {
  const auto at = text.find("\0\0\0\0"sv);
  if (at == std::string_view::npos) return {};
  return sentence("the file is damaged: from line {} it has {} zero bytes, so games or moves may be missing",
                  std::ranges::count(text.substr(0, at), '\n') + 1,
                  std::min(text.find_first_not_of('\0', at), text.size()) - at);
}

// Unifies line ends and no-break spaces, and drops zero bytes and the end-of-file mark of DOS.
void tidy(std::string& text) {
  char* kept = text.data();
  for (const char *at = text.data(), *end = at + text.size(); at != end; ++at) {
    char byte = *at;
    if (static_cast<unsigned char>(byte) >= ' ' && byte != '\xC2') {
      *kept++ = byte;
      continue;
    }
    if (byte == '\xC2' && at[1] == '\xA0') {
      byte = ' ';
      ++at;
    }
    // CR CR LF is a CRLF file that was converted once more.
    const bool before_feed = byte == '\r' && (at[1] == '\n' || (at[1] == '\r' && at[2] == '\n'));
    if (!before_feed && byte != '\0' && byte != '\x1A') *kept++ = byte == '\r' ? '\n' : byte;
  }
  text.resize(kept - text.data());
}

// Spellings that users type, as the converters want them.
std::string usual_name(std::string_view encoding) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 10> names{{{"utf8", Encoding::utf8},
                                                                                 {"utf8sig", Encoding::utf8},
                                                                                 {"utf16", Encoding::utf16_little},
                                                                                 {"utf16le", Encoding::utf16_little},
                                                                                 {"utf16be", Encoding::utf16_big},
                                                                                 {"gbk", Encoding::gbk},
                                                                                 {"gb2312", Encoding::gbk},
                                                                                 {"cp936", Encoding::gbk},
                                                                                 {"big5", Encoding::big5},
                                                                                 {"latin1", Encoding::western}}};
  std::string plain = lower_case(encoding);
  std::erase_if(plain, [](char letter) { return letter == '-' || letter == '_'; });
  const auto found = std::ranges::find_if(names, [&](const auto& name) { return name.first == plain; });
  return std::string(found == names.end() ? encoding : found->second);
}

}  // namespace

void check_encoding(std::string_view encoding) {
  if (!encoding.empty()) decode("  ", encoding);
}

bool is_text(std::string_view bytes) {
  if (!marked_encoding(bytes).empty() || !unmarked_utf16(bytes).empty()) return true;
  std::string_view head = bytes.substr(0, 4096);
  head = head.substr(0, head.find_last_not_of('\0') + 1);
  // A zeroed stretch is damage, and counts as one control code.
  std::size_t controls = 0;
  std::size_t others = 0;
  for (std::size_t at = 0; at < head.size(); ++at) {
    const bool is_control = static_cast<unsigned char>(head[at]) < '\t';
    controls += is_control && (at == 0 || head[at] != 0 || head[at - 1] != 0);
    others += !is_control;
  }
  return others > 0 && controls * 63 <= others;
}

DecodedText decode(std::string_view bytes, std::string_view encoding) {
  if (const auto marked = marked_encoding(bytes); !marked.empty()) encoding = marked;
  const Detection found = encoding.empty() ? detect_encoding(bytes) : Detection{usual_name(encoding)};
  DecodedText decoded{found.encoding == Encoding::utf8 ? mended_utf8(bytes) : decode_code_page(bytes, found.encoding)};
  if (!found.is_sure && !has_record_words(decoded.text) && !has_wide_move(decoded.text)) {
    decoded.doubt_sentence =
        sentence("little text tells the encoding, which was taken for {}; if names look wrong, give {}", found.encoding,
                 "--encoding gbk, big5 or windows-1252");
  }
  decoded.damage_sentence = zeroed_stretch(decoded.text);
  decoded.doubt = decoded.doubt_sentence.english();
  decoded.damage = decoded.damage_sentence.english();
  decoded.text.erase(0, decoded.text.size() - without_bom(decoded.text).size());
  tidy(decoded.text);
  return decoded;
}

std::string decode_text(std::string_view bytes, std::string_view encoding) { return decode(bytes, encoding).text; }

}  // namespace yueqi::vault

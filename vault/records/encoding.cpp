#include "vault/records/encoding.h"

#include <uchardet.h>
#include <utf8.h>

#include <algorithm>
#include <array>
#include <memory>

#include "engine/base/error.h"
#include "engine/base/text.h"

namespace yueqi::vault {
namespace {

using namespace std::string_view_literals;

// uchardet gives no confidence. It is reliable between the Chinese encodings once it has seen some fifty characters.
constexpr int enough_high_bytes = 100;

Sentence encoding_advice() { return sentence("--encoding gbk, big5, utf-8 or windows-1252"); }

bool is_high_byte(char byte) { return (byte & 0x80) != 0; }

std::string_view marked_encoding(std::string_view bytes) {
  if (bytes.starts_with("\xEF\xBB\xBF")) return Encoding::utf8;
  if (bytes.starts_with("\xFF\xFE")) return Encoding::utf16_little;
  return bytes.starts_with("\xFE\xFF") ? Encoding::utf16_big : "";
}

std::string mended_utf8(std::string_view bytes) {
  if (is_utf8(bytes)) return std::string(bytes);
  // utfcpp throws at a character that the end of the input cuts off.
  const std::string padded = std::string(bytes) + '\n';
  std::string text;
  utf8::replace_invalid(padded.begin(), padded.end(), std::back_inserter(text));
  text.pop_back();
  return text;
}

// Spellings that users type, as the converters want them.
std::string usual_name(std::string_view encoding) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 11> names{{{"utf8", Encoding::utf8},
                                                                                 {"gb18030", Encoding::gbk},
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

// A web page or an XML file may say in its head. Empty if it does not.
std::string declared_encoding(std::string_view bytes) {
  const std::string head = lower_case(trim(bytes.substr(0, 1024)));
  const std::string_view key = head.starts_with("<?xml") ? "encoding=" : "charset=";
  const std::size_t at = head.starts_with('<') ? head.find(key) : std::string::npos;
  if (at == std::string::npos) return {};
  const std::size_t start = std::min(head.find_first_not_of("\"' ", at + key.size()), head.size());
  const std::string name = usual_name(head.substr(start, head.find_first_of("\"' ;/>?\r\n", start) - start));
  // The bytes are not UTF-8, so any other name is as likely a template's as the truth.
  return name == Encoding::gbk || name == Encoding::big5 ? name : "";
}

// The file from its first line that is not ASCII, up to a size that uchardet reads quickly.
std::string_view long_sample(std::string_view bytes) {
  constexpr std::size_t sample_bytes = std::size_t{1} << 16;
  const std::size_t high = std::ranges::find_if(bytes, is_high_byte) - bytes.begin();
  return bytes.substr(std::max(bytes.rfind('\n', high) + 1, high - std::min(high, sample_bytes / 2)), sample_bytes);
}

// The last lines that have enough Chinese. uchardet's time grows with the sample, and would be most of a small file's.
std::string_view short_sample(std::string_view bytes) {
  const std::size_t end = std::find_if(bytes.rbegin(), bytes.rend(), is_high_byte).base() - bytes.begin();
  std::size_t start = end;
  for (int high = 0; start > 0 && (high < enough_high_bytes || bytes[start - 1] != '\n');)
    high += is_high_byte(bytes[--start]);
  return bytes.substr(start, end + 1 - start);
}

std::string converted(std::string_view bytes, std::string_view encoding) {
  return encoding == Encoding::utf8 ? mended_utf8(bytes) : decode_code_page(bytes, encoding);
}

Sentence doubt_of(std::string_view encoding) {
  return sentence("the encoding was taken for {}; if the text is misread, give {}", encoding, encoding_advice());
}

DecodedText decoded_as(std::string_view bytes, std::string_view encoding) {
  DecodedText decoded{converted(bytes, encoding)};
  const bool is_whole = encoding == Encoding::utf8 ? is_utf8(bytes) : decoded.text.find("\uFFFD") == std::string::npos;
  if (!is_whole) decoded.doubt = doubt_of(encoding);
  return decoded;
}

std::string detector_answer(std::string_view sample) {
  const std::unique_ptr<uchardet, void (*)(uchardet_t)> detector(uchardet_new(), uchardet_delete);
  uchardet_handle_data(detector.get(), sample.data(), sample.size());
  uchardet_data_end(detector.get());
  return uchardet_get_charset(detector.get());
}

bool is_reliable(std::string_view encoding, std::string_view sample) {
  return (encoding == Encoding::gbk || encoding == Encoding::big5) &&
         std::ranges::count_if(sample, is_high_byte) >= enough_high_bytes;
}

DecodedText detected(std::string_view bytes) try {
  constexpr std::size_t small_file = 8192;
  if (const std::string declared = declared_encoding(bytes); !declared.empty()) return decoded_as(bytes, declared);
  std::string_view sample = bytes.size() < small_file ? short_sample(bytes) : std::string_view();
  std::string encoding = detector_answer(sample);
  if (!is_reliable(encoding, sample)) encoding = detector_answer(sample = long_sample(bytes));
  if (encoding.empty()) throw Error({});
  DecodedText decoded = decoded_as(bytes, encoding);
  if (!is_reliable(encoding, sample)) decoded.doubt = doubt_of(encoding);
  return decoded;
} catch (const Error&) {
  fail("the encoding of the text cannot be told; give {}", encoding_advice());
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

}  // namespace

void check_encoding(std::string_view encoding) {
  if (!encoding.empty()) decode("  ", encoding);
}

bool is_utf8(std::string_view bytes) { return utf8::is_valid(bytes.begin(), bytes.end()); }

bool is_utf16(std::string_view start, std::string_view encoding) {
  const std::string_view marked = marked_encoding(start);
  return usual_name(marked.empty() ? encoding : marked).starts_with("UTF-16");
}

bool is_text(std::string_view bytes, std::string_view encoding) {
  if (!marked_encoding(bytes).empty() || is_utf16(bytes, encoding)) return true;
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
  DecodedText decoded = !encoding.empty() ? decoded_as(bytes, usual_name(encoding))
                        : is_utf8(bytes)  ? DecodedText{std::string(bytes)}
                                          : detected(bytes);
  decoded.damage = zeroed_stretch(decoded.text);
  decoded.text.erase(0, decoded.text.size() - without_bom(decoded.text).size());
  tidy(decoded.text);
  return decoded;
}

DecodedText decode_file(std::string_view bytes, std::string_view encoding) {
  if (!bytes.empty() && !is_text(bytes, encoding)) fail("it is not text; {}", utf16_advice());
  return decode(bytes, encoding);
}

Sentence with_advice(const Sentence& refusal, const Sentence& advice) {
  return advice.empty() ? refusal : sentence("{}; {}", refusal, advice);
}

Sentence utf16_advice() {
  return sentence("for UTF-16 without a byte-order mark, give --encoding utf-16le or utf-16be");
}

std::string decode_text(std::string_view bytes, std::string_view encoding) { return decode(bytes, encoding).text; }

}  // namespace yueqi::vault

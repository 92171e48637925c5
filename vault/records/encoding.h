// Bytes to UTF-8 text: the system's converter decodes, and uchardet names the encoding where neither the user,
// a byte-order mark nor the record's own moves do.
#pragma once

#include <string>
#include <string_view>
#include "engine/base/sentence.h"

namespace yueqi::vault {

// An encoding is a name that iconv knows. An empty one is to be detected.
struct Encoding {
  static constexpr std::string_view utf8 = "UTF-8";
  static constexpr std::string_view utf16_little = "UTF-16LE";
  static constexpr std::string_view utf16_big = "UTF-16BE";
  static constexpr std::string_view gbk = "GB18030";  // which includes GBK
  static constexpr std::string_view big5 = "BIG5";
  static constexpr std::string_view western = "WINDOWS-1252";
};

// For the value of --encoding. Throws Error if this system does not know it.
void check_encoding(std::string_view encoding);

// False for bytes that are text in no encoding.
bool is_text(std::string_view bytes);

struct DecodedText {
  std::string text;    // no byte-order mark, lines that end in LF, and U+FFFD for what could not be decoded
  std::string doubt;   // for the user, if too little text told the encoding; it names --encoding
  std::string damage;  // for the user, if a stretch of the file is zeroed
  // The same two, in any language.
  Sentence doubt_sentence;
  Sentence damage_sentence;
};

// A byte-order mark outranks `encoding`. Throws Error if the system lacks the converter.
DecodedText decode(std::string_view bytes, std::string_view encoding = {});
std::string decode_text(std::string_view bytes, std::string_view encoding = {});

// The system's converter, to UTF-8 and from it. Throws Error if it does not know the encoding.
std::string decode_code_page(std::string_view bytes, std::string_view encoding);
std::string encode_gbk(std::string_view text);

}  // namespace yueqi::vault

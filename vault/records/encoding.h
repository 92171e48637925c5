// Bytes to UTF-8 text. Where neither a byte-order mark nor the user names the encoding, and the bytes are not UTF-8
// already, the head of a web page does, or else uchardet.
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

bool is_utf8(std::string_view bytes);
// Whether a byte-order mark, or else `encoding`, says so.
bool is_utf16(std::string_view start, std::string_view encoding);
// False for bytes with many control codes, unless they are known to be UTF-16.
bool is_text(std::string_view bytes, std::string_view encoding = {});
// What to tell the user of a file that is no text.
Sentence utf16_advice();

struct DecodedText {
  std::string text;  // no byte-order mark, lines that end in LF, and U+FFFD for what could not be decoded
  Sentence doubt;    // if the encoding may have been mistaken; it names --encoding
  Sentence damage;   // if a stretch of the file is zeroed
};

// A refusal, followed by a doubt or other advice if there is any.
Sentence with_advice(const Sentence& refusal, const Sentence& advice);

// A byte-order mark outranks `encoding`. Throws Error if the encoding cannot be told, or the system lacks it.
DecodedText decode(std::string_view bytes, std::string_view encoding = {});
std::string decode_text(std::string_view bytes, std::string_view encoding = {});
// The same for a whole file, which is refused if it is no text.
DecodedText decode_file(std::string_view bytes, std::string_view encoding);

// The system's converter, to UTF-8 and from it. Throws Error if it does not know the encoding.
std::string decode_code_page(std::string_view bytes, std::string_view encoding);
// A character that GBK lacks becomes question marks.
std::string encode_gbk(std::string_view text);

}  // namespace yueqi::vault

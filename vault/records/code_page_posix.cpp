#include <iconv.h>

#include <array>
#include <cerrno>
#include <map>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "vault/records/encoding.h"

namespace yueqi::vault {
namespace {

class Converter {
 public:
  Converter(const std::string& from, const std::string& to)
      : handle_(iconv_open(to.c_str(), from.c_str())), from_(from) {
    if (reinterpret_cast<std::intptr_t>(handle_) == -1) {
      fail("this system's iconv does not know the encoding {}; try utf-8, utf-16, gbk, big5 or windows-1252",
           quote(from == Encoding::utf8 ? to : from));
    }
  }
  Converter(const Converter&) = delete;
  Converter& operator=(const Converter&) = delete;
  ~Converter() { iconv_close(handle_); }

  std::string convert(std::string_view bytes) {
    std::string text;
    std::array<char, 16384> buffer;
    char* in = const_cast<char*>(bytes.data());
    for (std::size_t left = bytes.size(); left > 0;) {
      char* out = buffer.data();
      std::size_t room = buffer.size();
      const bool stuck = iconv(handle_, &in, &left, &out, &room) == static_cast<std::size_t>(-1) && errno != E2BIG;
      text.append(buffer.data(), out);
      if (!stuck || left == 0) continue;
      const auto [width, substitute] = pass_over({in, left});
      text += substitute;
      in += width;
      left -= width;
    }
    // Some converters hold the last letter back, in case an accent follows.
    char* out = buffer.data();
    std::size_t room = buffer.size();
    iconv(handle_, nullptr, nullptr, &out, &room);
    return text.append(buffer.data(), out);
  }

 private:
  // How many bytes make the character that cannot be converted, and what stands in for it.
  std::pair<std::size_t, std::string_view> pass_over(std::string_view bytes) const {
    if (from_ == Encoding::utf8) return {1, "?"};
    if (from_ == Encoding::gbk && bytes[0] == '\x80') return {1, "€"};  // as Windows writes it
    // A character goes whole, or its second byte could pass for a brace or begin another character.
    const bool has_pairs = from_ == Encoding::gbk || from_ == Encoding::big5;
    const bool is_pair = bytes.size() > 1 &&
                         (from_.starts_with("UTF-16") || (has_pairs && static_cast<unsigned char>(bytes[1]) >= 0x40));
    return {is_pair ? 2 : 1, "\uFFFD"};
  }

  iconv_t handle_;
  std::string from_;
};

// Opening a converter loads a library, which costs more than decoding a game.
Converter& converter(std::string_view from, std::string_view to) {
  thread_local std::map<std::pair<std::string, std::string>, Converter> converters;
  const std::pair<std::string, std::string> names(from, to);
  return converters.try_emplace(names, names.first, names.second).first->second;
}

}  // namespace

std::string decode_code_page(std::string_view bytes, std::string_view encoding) {
  return converter(encoding, Encoding::utf8).convert(bytes);
}

std::string encode_gbk(std::string_view text) { return converter(Encoding::utf8, "GBK").convert(text); }

}  // namespace yueqi::vault

#include <iconv.h>

#include <array>
#include <cerrno>

#include "engine/base/error.h"
#include "vault/records/encoding.h"

namespace yueqi::vault {
namespace {

class Converter {
 public:
  explicit Converter(const char* name) : handle_(iconv_open("UTF-8", name)) {
    if (reinterpret_cast<std::intptr_t>(handle_) == -1) {
      fail("this system's iconv cannot decode {}; save the file as UTF-8", name);
    }
  }
  Converter(const Converter&) = delete;
  Converter& operator=(const Converter&) = delete;
  ~Converter() { iconv_close(handle_); }

  std::string decode(std::string_view bytes) {
    std::string text;
    std::array<char, 16384> buffer;
    char* in = const_cast<char*>(bytes.data());
    for (std::size_t left = bytes.size(); left > 0;) {
      char* out = buffer.data();
      std::size_t room = buffer.size();
      const bool stuck = iconv(handle_, &in, &left, &out, &room) == static_cast<std::size_t>(-1) && errno != E2BIG;
      text.append(buffer.data(), out);
      if (!stuck || left == 0) continue;
      // An unknown character goes whole, or its second byte could pass for a brace or begin another character.
      const std::size_t width = left > 1 && static_cast<unsigned char>(in[1]) >= 0x40 ? 2 : 1;
      text += "\uFFFD";
      in += width;
      left -= width;
    }
    return text;
  }

 private:
  iconv_t handle_;
};

}  // namespace

std::string decode_code_page(std::string_view bytes, Encoding encoding) {
  // Opening a converter loads a library, which costs more than decoding a game.
  if (encoding == Encoding::big5) {
    thread_local Converter big5("BIG5");
    return big5.decode(bytes);
  }
  if (encoding == Encoding::western) return Converter("CP1252").decode(bytes);
  thread_local Converter gbk("GB18030");
  return gbk.decode(bytes);
}

}  // namespace yueqi::vault

#pragma once

#include <stdexcept>
#include <utility>

#include "engine/base/format.h"
#include "engine/base/sentence.h"

namespace yueqi {

// Bad input. The message is for the user: it names the cause and the place, in lower case and without a full stop.
// what() is always English; sentence_of() gives it in any language.
class Error : public std::runtime_error {
 public:
  explicit Error(Sentence cause) : std::runtime_error(cause.english()), cause_(std::move(cause)) {}

 private:
  friend Sentence sentence_of(const std::exception& error);
  Sentence cause_;
};

[[noreturn]] void throw_error(std::string_view pattern, std::initializer_list<Sentence::Argument> arguments);

template <typename... Arguments>
[[noreturn]] void fail(Pattern<std::decay_t<const Arguments>...> pattern, const Arguments&... arguments) {
  throw_error(pattern_text(pattern), {arguments...});
}

}  // namespace yueqi

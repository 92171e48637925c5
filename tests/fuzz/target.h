// A fuzz target hands arbitrary bytes to one parser. yueqi-fuzz drives it with libFuzzer, and the tests replay the
// files in inputs/NAME through it. Throwing Error is a proper refusal; anything else that escapes is a fault.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "engine/base/error.h"

namespace yueqi::fuzz {

using Target = void (*)(std::string_view input);

const std::map<std::string_view, Target>& targets();
bool add_target(std::string_view name, Target target) noexcept;

// Returns whether the parser took the input.
bool accepts(Target target, std::string_view input);

// For what must hold once an input is taken, such as a round trip. Throws std::logic_error.
void require(bool holds, std::string_view what);

// `body` and its checksum, so that changed bytes get past a format's last line of defence.
std::string with_checksum(std::string_view body);
// The same for a body of `size` bytes: the input, and then what follows its header over and over.
std::string filled(std::string_view input, std::size_t header_size, std::size_t size);

}  // namespace yueqi::fuzz

#define FUZZ_TARGET(name)                                                                        \
  static void fuzz_##name(std::string_view input);                                               \
  [[maybe_unused]] static const bool name##_added = yueqi::fuzz::add_target(#name, fuzz_##name); \
  static void fuzz_##name(std::string_view input)

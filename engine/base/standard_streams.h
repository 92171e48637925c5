// Data that comes in on standard input, and text that is fit to go out to a terminal.
#pragma once

#include <cstdint>
#include <cstdio>
#include <string>
#include <string_view>

namespace yueqi {

// Stops Windows from translating line ends on the stream.
void use_binary_mode(std::FILE* stream);

// Every byte up to its end. Throws Error past the limit.
std::string read_standard_input(std::uint64_t size_limit);

// UTF-8 text with each control code but tab and line feed spelt out, such as <1B>, so that no terminal obeys it.
std::string with_controls_spelt(std::string_view text);

}  // namespace yueqi

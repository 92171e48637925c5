#pragma once

#include <istream>
#include <ostream>
#include <span>
#include <string>
#include <string_view>

namespace yueqi {

// Whether the program was started under a name such as yueqi-ranks-from-one, for GUIs that pass no arguments.
bool name_asks_for_ranks_from_one(std::string_view program_path);

// Speaks the protocol until `quit` or the end of the input.
void serve(std::istream& input, std::ostream& output, bool ranks_from_one = false);

// Carries out a program's arguments as one command, and waits for its search.
void serve_arguments(std::span<const std::string> arguments, std::ostream& output, bool ranks_from_one = false);

}  // namespace yueqi

// The process's standard streams and signals, the same on every system.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace yueqi {

enum class Stream : std::uint8_t { input, output, error };

bool is_terminal(Stream stream);

// Makes the console show UTF-8 and colour codes, where it does not by itself.
void prepare_console();

// The arguments after the program's name.
std::vector<std::string> utf8_arguments(int argc, char** argv);

// From now on Ctrl-C, a termination request or a closed terminal only makes interrupted() true and ends a blocking
// read. A second Ctrl-C ends the process.
void catch_interrupts();
bool interrupted();

// The file this process was started from, in UTF-8.
std::string own_executable();

}  // namespace yueqi

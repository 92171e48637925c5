// What the executables share: argument parsing and the way a failure ends the process.
#pragma once

#include <functional>
#include <string>

namespace CLI {
class App;
}

namespace yueqi {

// Adds this executable's subcommands. The build generates it from the *_command.cpp files.
void add_commands(CLI::App& app);

// Parses the arguments (UTF-8 on every system) with an application that `describe` fills in, and runs its callbacks.
// Returns the exit status; an exception is printed on standard error and gives 1.
int run_program(int argc, char** argv, const std::string& name, const std::function<void(CLI::App&)>& describe);

}  // namespace yueqi

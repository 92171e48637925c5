// What the executables share: argument parsing and the way a failure ends the process. It is all in this header so
// that CLI11 is compiled once for each program.
#pragma once

#include <CLI/CLI.hpp>
#include <algorithm>
#include <functional>
#include <iostream>
#include <sstream>
#include <string>

#include "engine/base/standard_streams.h"
#include "engine/base/version.h"
#include "tools/console/console.h"
#include "tools/console/language.h"

namespace yueqi {

// Parses the arguments (UTF-8 on every system) with an application that `describe` fills in, and runs its callbacks.
// Returns the exit status; an exception is printed on standard error and gives 1. `rewrite` may change the
// arguments first.
inline int run_program(int argc, char** argv, const std::string& name, const std::function<void(CLI::App&)>& describe,
                       const std::function<void(std::vector<std::string>&)>& rewrite = {}) {
  try {
    prepare_console();
    CLI::App app{"", name};
    // Otherwise, on Windows, a path that starts with a slash is taken for an option.
    app.allow_windows_style_options(false);
    app.set_version_flag("--version", name + " " + std::string(version()));
    describe(app);
    std::vector<std::string> arguments = utf8_arguments(argc, argv);
    if (rewrite) rewrite(arguments);
    std::reverse(arguments.begin(), arguments.end());
    try {
      app.parse(std::move(arguments));
    } catch (const CLI::ParseError& error) {
      std::ostringstream complaint;
      const int status = app.exit(error, std::cout, complaint);
      std::cerr << with_controls_spelt(complaint.str());
      return status;
    }
  } catch (const std::exception& error) {
    std::cout.flush();
    const bool lacks_memory = dynamic_cast<const std::bad_alloc*>(&error) != nullptr;
    const Sentence cause = lacks_memory ? sentence("out of memory") : sentence_of(error);
    std::cerr << with_controls_spelt(tr_error("{}: error: {}", name, cause)) << '\n';
    return 1;
  }
  if (std::cout.flush()) return 0;
  std::cerr << tr_error("{}: error: {}", name, sentence("cannot write to standard output")) << '\n';
  return 1;
}

}  // namespace yueqi

// --lang, and CLI11's own words in the user's language.
#pragma once

#include <CLI/CLI.hpp>
#include <string>
#include <vector>

namespace yueqi {

// Sets the streams' languages from --lang or, for a terminal, from the locale. It comes before the commands are
// described, since their help is translated too. Throws Error.
void choose_languages(const std::vector<std::string>& arguments);

// Gives the application and all its subcommands --lang, and help and parse errors in the chosen language.
void add_languages(CLI::App& app, const std::vector<std::string>& arguments);

}  // namespace yueqi

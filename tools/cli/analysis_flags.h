// What analyse, solve and review share beyond search_flags.h.
#pragma once

#include <CLI/CLI.hpp>

#include "tools/cli/batch_console.h"
#include "tools/cli/checked_options.h"
#include "tools/cli/search_flags.h"
#include "tools/console/language.h"

namespace yueqi::terminal {

inline void add_jobs_option(CLI::App& command, SearchOptions& search) {
  command
      .add_option("-j,--jobs", search.jobs,
                  tr("Positions to search at once, each with its own --hash (default: all cores)"))
      ->check(in_range(1, 1024));
}

inline void add_list_options(CLI::App& command, std::string& file, std::string& encoding, SearchOptions& search) {
  command.add_option("--file", file, tr("One position a line; - is standard input"));
  add_encoding_option(command, encoding);
  add_jobs_option(command, search);
}

// Those who read Chinese get their own notation, unless they name another.
inline void add_study_display_options(CLI::App& command, std::string& notation, bool& ascii) {
  const Language language = language_of(Stream::output);
  if (language != Language::english) notation = language == Language::simplified_chinese ? "chinese" : "traditional";
  add_display_options(command, notation, ascii);
}

// JSON is the same in every language. Call this after add_study_display_options().
inline void add_json_flag(CLI::App& command, bool& json, std::string& notation, const std::string& help) {
  const auto set = [&json, &notation, named = command.get_option("--notation")] {
    json = true;
    if (named->count() == 0) notation = "iccs";
  };
  command.add_flag_callback("--json", set, help);
}

}  // namespace yueqi::terminal

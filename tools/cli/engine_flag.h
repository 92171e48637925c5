#pragma once

#include <CLI/CLI.hpp>
#include <algorithm>
#include <string>
#include <vector>

#include "tools/console/language.h"

namespace yueqi {

// The option would swallow the command's own arguments after it, so those go on to `positional`.
inline void add_engine_option(CLI::App& command, std::vector<std::string>& words,
                              std::vector<std::string>& positional) {
  const auto take = [&words, &positional](const std::vector<std::string>& given) {
    const auto end = std::find_if(given.begin() + 1, given.end(),
                                  [](const std::string& word) { return word.find('=') == std::string::npos; });
    words.assign(given.begin(), end);
    positional.insert(positional.end(), end, given.end());
  };
  command
      .add_option_function<std::vector<std::string>>(
          "--engine", take, tr("Let another UCI or UCCI engine search: cmd=PROGRAM and the other words of match"))
      ->type_name("KEY=VALUE");
}

}  // namespace yueqi

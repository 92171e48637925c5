#pragma once

#include <CLI/CLI.hpp>
#include <algorithm>
#include <functional>
#include <string>
#include <vector>

#include "engine/base/text.h"

namespace yueqi {

// An option that takes one of some words. The setter is given the word's place among them.
inline CLI::Option* add_choice(CLI::App& command, const std::string& name, const std::vector<std::string>& choices,
                               const std::string& help, const std::function<void(int)>& set) {
  const auto take = [=](const std::string& word) {
    set(static_cast<int>(std::find(choices.begin(), choices.end(), word) - choices.begin()));
  };
  return command.add_option_function<std::string>(name, take, help)
      ->type_name(join(choices, "|"))
      ->check(CLI::IsMember(choices).description(""));
}

}  // namespace yueqi

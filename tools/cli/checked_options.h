#pragma once

#include <CLI/CLI.hpp>
#include <algorithm>
#include <functional>
#include <string>
#include <vector>

#include "engine/base/text.h"
#include "tools/console/language.h"

namespace yueqi {

// CLI::Range, with a refusal in the user's language.
template <typename Number>
CLI::Validator in_range(Number least, Number most) {
  const CLI::Range range(least, most);
  const auto refusal = [=](std::string& value) {
    return range(value).empty() ? "" : tr_error("Value {} not in range {} to {}", value, least, most);
  };
  return {refusal, range.get_description()};
}

// An option that takes one of some words. The setter is given the word's place among them.
inline CLI::Option* add_choice(CLI::App& command, const std::string& name, const std::vector<std::string>& choices,
                               const std::string& help, const std::function<void(int)>& set) {
  const auto take = [=](const std::string& word) {
    set(static_cast<int>(std::find(choices.begin(), choices.end(), word) - choices.begin()));
  };
  const auto refusal = [=](const std::string& word) {
    return std::ranges::count(choices, word) > 0 ? "" : tr_error("{} not in {{{}}}", word, join(choices, ","));
  };
  return command.add_option_function<std::string>(name, take, help)->type_name(join(choices, "|"))->check(refusal);
}

}  // namespace yueqi

// --repetition-rule, for every subcommand that plays or judges.
#pragma once

#include <CLI/CLI.hpp>
#include <string>
#include <vector>

#include "engine/base/repetition_rule.h"
#include "engine/base/text.h"
#include "tools/console/language.h"

namespace yueqi {

// `rule` is a RepetitionRule, or an optional one where a stored game's own rule is the default.
template <typename Rule>
CLI::Option* add_repetition_rule_flag(CLI::App& command, Rule& rule, const std::string& usual = "asian") {
  std::vector<std::string> choices;
  choices.reserve(repetition_rule_names.size());
  for (const RepetitionRuleNames& names : repetition_rule_names) choices.emplace_back(names.flag);
  const auto set = [&rule, choices](const std::string& word) {
    rule = static_cast<RepetitionRule>(std::find(choices.begin(), choices.end(), word) - choices.begin());
  };
  const std::string help = tr("Xiangqi: how repetitions are judged (default {})", usual);
  return command.add_option_function<std::string>("--repetition-rule", set, help)
      ->type_name(join(choices, "|"))
      ->check(CLI::IsMember(choices).description(""));
}

}  // namespace yueqi

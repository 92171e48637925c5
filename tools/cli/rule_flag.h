// The flags for rules, for every subcommand that plays or judges.
#pragma once

#include <CLI/CLI.hpp>
#include <string>
#include <vector>

#include "engine/base/repetition_rule.h"
#include "engine/base/text.h"
#include "protocol/api/settings.h"
#include "tools/cli/checked_options.h"
#include "tools/console/language.h"

namespace yueqi {

// `rule` is a RepetitionRule, or an optional one where a stored game's own rule is the default.
template <typename Rule>
CLI::Option* add_repetition_rule_flag(CLI::App& command, Rule& rule, const std::string& usual = "asian") {
  std::vector<std::string> choices;
  choices.reserve(repetition_rule_names.size());
  for (const RepetitionRuleNames& names : repetition_rule_names) choices.emplace_back(names.flag);
  return add_choice(command, "--repetition-rule", choices,
                    tr("Xiangqi: how repetitions are judged (default {})", usual),
                    [&rule](int choice) { rule = static_cast<RepetitionRule>(choice); });
}

// `plies` is an int, or an optional one.
template <typename Plies>
CLI::Option* add_quiet_round_flag(CLI::App& command, Plies& plies) {
  return command
      .add_option_function<int>(
          "--quiet-round-limit", [&plies](int rounds) { plies = 2 * rounds; },
          tr("Xiangqi: rounds without a capture that draw; 0 is off (default: 50 for asian, 60 for computer, chinese "
             "and sky)"))
      ->check(in_range(0, 500).description(""))
      ->type_name("N");
}

// The house rules of Chinese checkers.
inline void add_house_rule_flags(CLI::App& command, RuleSettings& rules) {
  add_choice(command, "--corners", {"open", "pass", "closed"}, tr("Checkers: the side corners (default open)"),
             [&rules](int choice) { rules.corners = static_cast<RuleSettings::Corners>(choice); });
  command.add_flag("--goal-lock", rules.goal_lock, tr("Checkers: a man never leaves its goal"));
  command.add_flag("--long-hops", rules.long_hops, tr("Checkers: allow long hops"));
  command.add_option("--move-limit", rules.move_limit, tr("Checkers: moves per army (default 150)"))
      ->check(in_range(1, 1000).description(""))
      ->type_name("N");
  const auto set_teams = [&rules](const std::string& text) { rules.teams = parse_teams(text); };
  command.add_option_function<std::string>("--teams", set_teams, tr("Checkers: partnerships, such as 1+4,2+5"))
      ->type_name("TEAMS");
  command.add_flag("--partners-fill", rules.partners_fill, tr("Checkers: a partner's men at home help to fill a goal"));
  command.add_flag("--places", rules.places, tr("Checkers: play on for second place and the rest"));
}

}  // namespace yueqi

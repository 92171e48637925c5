// Xiangqi's rule sets by name. The rules, the settings, stored results and tablebases all speak of them.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace yueqi {

enum class RepetitionRule : std::uint8_t { asian, computer, chinese, sky, allow_chase };

struct RepetitionRuleNames {
  std::string_view option;  // the value of `Repetition Rule`
  std::string_view flag;    // of --repetition-rule, and in stored files
};

// In the order of the enum.
inline constexpr std::array repetition_rule_names{
    RepetitionRuleNames{"AsianRule", "asian"},        RepetitionRuleNames{"ComputerRule", "computer"},
    RepetitionRuleNames{"ChineseRule", "chinese"},    RepetitionRuleNames{"SkyRule", "sky"},
    RepetitionRuleNames{"AllowChase", "allow-chase"},
};

constexpr const RepetitionRuleNames& names_of(RepetitionRule rule) {
  return repetition_rule_names[static_cast<std::size_t>(rule)];
}

// The plies without a capture after which a rule set calls a game drawn.
constexpr int usual_no_capture_plies(RepetitionRule rule) {
  return rule == RepetitionRule::asian || rule == RepetitionRule::allow_chase ? 100 : 120;
}

}  // namespace yueqi

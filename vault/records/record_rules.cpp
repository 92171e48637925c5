#include "vault/records/record_rules.h"

#include <algorithm>
#include <array>

#include "engine/base/error.h"
#include "engine/base/text.h"

namespace yueqi::vault {
namespace {

void apply_rule_word(std::string_view word, RuleSettings& rules) {
  constexpr std::array<std::string_view, 3> corners{"open", "pass", "closed"};
  const std::string_view name = word.substr(0, word.find('='));
  const std::string_view value = word.substr(std::min(name.size() + 1, word.size()));
  const bool is_switch = value == "true" || value == "false";
  if (word == "ccerl") {
    rules.ccerl = true;
  } else if (name == "long-hops" && is_switch) {
    rules.long_hops = value == "true";
  } else if (name == "goal-lock" && is_switch) {
    rules.goal_lock = value == "true";
  } else if (name == "corners" && std::ranges::count(corners, value) > 0) {
    rules.corners = static_cast<RuleSettings::Corners>(std::ranges::find(corners, value) - corners.begin());
  } else if (name == "places" && is_switch) {
    rules.places = value == "true";
  } else if (name == "partners-fill" && is_switch) {
    rules.partners_fill = value == "true";
  } else if (name == "teams") {
    rules.teams = parse_teams(value);
  } else if (name == "move-limit") {
    rules.move_limit = parse_in_range(value, 1, 1000, name);
  } else if (name == "quiet-rounds" && value.ends_with(".5")) {
    rules.no_capture_ply_limit = 2 * parse_in_range(value.substr(0, value.size() - 2), 0, 500, name) + 1;
  } else if (name == "quiet-rounds") {
    rules.no_capture_ply_limit = 2 * parse_in_range(value, 0, 500, name);
  } else {
    fail("this release has no rule {}", quote(word));
  }
}

// A saved game, a puzzle, a game of a match or a review.
bool is_written_by_yueqi(const Record& record) {
  const auto has = [&](std::string_view tag) { return !record.tag(tag).empty(); };
  return has(saved_format_tag) || has(puzzle_format_tag) || has("GameNumber") ||
         record.tag("Annotator").find("Yueqi ") != std::string_view::npos;
}

}  // namespace

void settle_written_limit(RuleSettings& rules) {
  const int plies = rules.no_capture_ply_limit.value_or(unwritten_no_capture_plies);
  rules.no_capture_ply_limit = plies == usual_no_capture_plies(rules.repetition) ? std::nullopt : std::optional(plies);
}

void override_rules(RuleSettings& rules, std::optional<RepetitionRule> repetition,
                    std::optional<int> no_capture_plies) {
  rules.repetition = repetition.value_or(rules.repetition);
  if (no_capture_plies) rules.no_capture_ply_limit = no_capture_plies;
}

RepetitionRule parse_repetition_rule(std::string_view name) {
  const auto row = std::ranges::find(repetition_rule_names, lower_case(name), &RepetitionRuleNames::flag);
  if (row == repetition_rule_names.end()) fail("this release has no repetition rule {}", quote(name));
  return static_cast<RepetitionRule>(row - repetition_rule_names.begin());
}

RuleSettings parse_rules_tag(std::string_view value) {
  RuleSettings rules;
  for (const std::string_view word : split_words(value)) apply_rule_word(word, rules);
  // Release 0.8.0 had no other way to play in teams, and no word for it.
  if (!rules.teams.empty() && value.find("partners-fill=") == std::string_view::npos) rules.partners_fill = true;
  return rules;
}

RuleSettings rules_of(const Record& record, const RuleSettings& house_rules) {
  // Format 2 adds the rules, and 3 resignations and seats' own levels. A game is written in the oldest that holds it.
  constexpr int newest_format = 3;
  const std::string_view version = record.tag(saved_format_tag);
  const std::int64_t format = version.empty() ? 1 : parse_integer(version).value_or(0);
  if (format < 1 || format > newest_format) {
    fail("it was saved in format {}, and this release reads formats up to {}", quote(version), newest_format);
  }
  const bool states_rules = !version.empty() || !record.tag(rules_tag).empty();
  RuleSettings rules = states_rules ? parse_rules_tag(record.tag(rules_tag)) : house_rules;
  if (const std::string_view name = trim(record.tag(repetition_rule_tag)); !name.empty())
    rules.repetition = parse_repetition_rule(name);
  if (is_written_by_yueqi(record)) settle_written_limit(rules);
  return rules;
}

}  // namespace yueqi::vault

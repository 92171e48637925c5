#include "tools/display/rules_tag.h"

#include <algorithm>
#include <array>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "tools/console/language.h"

namespace yueqi {
namespace {

// In English it stays as it is.
Sentence rule_in_words(std::string_view word) {
  [[maybe_unused]] constexpr std::array known{marked("long-hops=true"), marked("goal-lock=true"),
                                              marked("places=true"),    marked("partners-fill=true"),
                                              marked("corners=pass"),   marked("corners=closed")};
  const std::string_view value = word.substr(word.find('=') + 1);
  if (word.starts_with("move-limit=")) return sentence("move-limit={}", value);
  if (word.starts_with("quiet-rounds=")) return sentence("quiet-rounds={}", value);
  return word.starts_with("teams=") ? sentence("teams={}", value) : looked_up(word);
}

std::string unusual_words(const Variant& variant, const RuleSettings& rules) {
  const std::string usual = traits_of(variant).rules_text({.repetition = rules.repetition});
  const std::string own = traits_of(variant).rules_text(rules);
  std::vector<std::string_view> words = split_words(own);
  for (const std::string_view word : split_words(usual)) std::erase(words, word);
  return join(words);
}

}  // namespace

std::string rules_tag_value(const Variant& variant, const RuleSettings& rules) {
  const std::string words = unusual_words(variant, rules);
  if (!variant.is_xiangqi() && !rules.ccerl && !rules.teams.empty() && !rules.partners_fill)
    return words + " partners-fill=false";
  const int plies = usual_no_capture_plies(rules.repetition);
  const bool needs_limit = variant.is_xiangqi() && words.empty() && plies != vault::unwritten_no_capture_plies;
  return needs_limit ? formatted("quiet-rounds={}", plies / 2) : words;
}

bool set_rule_tags(vault::Record& game) {
  const bool has_rule = is_unusual(game.variant(), game.rules.repetition);
  const std::string options = rules_tag_value(game.variant(), game.rules);
  game.set_tag(vault::repetition_rule_tag, has_rule ? names_of(game.rules.repetition).flag : "");
  game.set_tag(vault::rules_tag, options);
  return has_rule || !options.empty();
}

std::string rules_line(const Variant& variant, const RuleSettings& rules) {
  const std::string value = unusual_words(variant, rules);
  std::vector<std::string> words;
  for (const std::string_view word : split_words(value)) words.push_back(for_output(rule_in_words(word)));
  return words.empty()
             ? ""
             : tr("Rules: {}", join(words, language_of(Stream::output) == Language::english ? " " : "；")) + '\n';
}

void check_house_rules(const Variant& variant, const RuleSettings& rules) {
  const std::string words = unusual_words({"checkers"}, rules);
  if (variant.is_xiangqi() && !words.empty()) fail("{} is for checkers; give --variant checkers", words);
}

}  // namespace yueqi

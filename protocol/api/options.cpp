#include "protocol/api/options.h"

#include <algorithm>
#include <array>
#include <thread>

#include "engine/base/error.h"
#include "engine/base/text.h"

namespace yueqi {
namespace {

using Type = Option::Type;
using Name = std::string_view;

// In 32 bits of addresses a table must leave room for the mate solver's, and for the threads' stacks.
constexpr bool has_64_bits = sizeof(void*) >= 8;
constexpr int most_hash_megabytes = has_64_bits ? 65536 : 1024;
#ifdef YUEQI_WITHOUT_THREADS
constexpr int most_threads = 1;
#else
constexpr int most_threads = has_64_bits ? 256 : 32;
#endif

template <typename Value>
using Field = Value& (*)(Options&);

// Points at one member of Options.
#define FIELD(member) (+[](Options & options) -> auto& { return options.member; })

Option check(Name uci, Name ucci, Field<bool> field) {
  const auto set = [field](Options& options, std::string_view value) {
    const std::string word = lower_case(value);
    const bool on = word == "true" || word == "1" || word == "on";
    if (!on && word != "false" && word != "0" && word != "off") fail("{} is not true or false", quote(value));
    field(options) = on;
  };
  return {uci, ucci, Type::check, [field](Options options) { return field(options) ? "true" : "false"; }, set};
}

template <typename Number>
Option spin(Name uci, Name ucci, Field<Number> field, int lowest, int highest) {
  const auto set = [=](Options& options, std::string_view value) {
    const auto number = parse_amount(value);
    if (!number) fail("{} is not a number from {} to {}", quote(value), lowest, highest);
    field(options) = static_cast<Number>(std::clamp<std::int64_t>(*number, lowest, highest));
  };
  return {uci, ucci,   Type::spin, [field](Options options) { return std::to_string(field(options)); },
          set, lowest, highest};
}

Option with_automatic(Option option, int value) {
  option.automatic = std::clamp(value, option.lowest, option.highest);
  return option;
}

Option noted_in(Field<bool> was_set, Option option) {
  option.set = [was_set, set = option.set](Options& options, std::string_view value) {
    set(options, value);
    was_set(options) = true;
  };
  return option;
}

// The choices stand for the field's values 0, 1 and so on.
template <typename Value>
Option combo(Name uci, Name ucci, Field<Value> field, const std::vector<std::string_view>& choices) {
  const auto get = [=](Options options) { return std::string(choices[static_cast<std::size_t>(field(options))]); };
  const auto set = [=](Options& options, std::string_view value) {
    const auto found = std::ranges::find(choices, lower_case(value), lower_case);
    if (found == choices.end()) fail("{} is not one of {}", quote(value), join(choices, ", "));
    field(options) = static_cast<Value>(found - choices.begin());
  };
  return {uci, ucci, Type::combo, get, set, 0, 0, choices};
}

Option file(Name uci, Name ucci, Field<std::string> field) {
  const auto get = [field](Options options) { return field(options).empty() ? "<empty>" : field(options); };
  const auto set = [field](Options& options, std::string_view value) {
    field(options) = value == "<empty>" ? "" : value;
  };
  return {uci, ucci, Type::string, get, set};
}

Option teams_option() {
  const auto get = [](const Options& options) {
    const Teams& teams = options.settings.rules.teams;
    return teams.empty() ? "<empty>" : teams_text(teams);
  };
  const auto set = [](Options& options, std::string_view value) {
    options.settings.rules.teams = parse_teams(value == "<empty>" ? "" : value);
  };
  return {"Checkers Teams", "", Type::string, get, set};
}

std::vector<std::string_view> repetition_rule_choices() {
  std::vector<std::string_view> choices;
  choices.reserve(repetition_rule_names.size());
  for (const RepetitionRuleNames& names : repetition_rule_names) choices.push_back(names.option);
  return choices;
}

std::vector<Option> make_options() {
  return {
      check("", "usemillisec", FIELD(use_milliseconds)),
      check("", "batch", FIELD(batch)),
      with_automatic(spin("Hash", "hashsize", FIELD(settings.hash_megabytes), 1, most_hash_megabytes),
                     Settings{}.hash_megabytes),
      with_automatic(spin("Threads", "threads", FIELD(settings.threads), 1, most_threads),
                     static_cast<int>(std::thread::hardware_concurrency())),
      noted_in(FIELD(multi_pv_was_set), spin("MultiPV", "", FIELD(multi_pv), 1, 128)),
      check("Ponder", "ponder", FIELD(ponder)),
      {"Clear Hash", "newgame", Type::button, {}, {}},
      spin("Move Overhead", "", FIELD(move_overhead), 0, 5000),
      check("OwnBook", "usebook", FIELD(settings.use_vault)),
      file("BookFile", "bookfiles", FIELD(settings.vault_file)),
      spin("Book Variety", "bookvariety", FIELD(settings.vault_variety), 0, 100),
      spin("Seed", "seed", FIELD(settings.seed), 0, INT32_MAX),
      combo("Evaluator", "evaluator", FIELD(settings.use_network), {"classic", "network"}),
      file("EvalFile", "evalfile", FIELD(settings.network_file)),
      file("TablebasePath", "egtbpaths", FIELD(settings.tablebase_path)),
      check("UCI_ShowWDL", "", FIELD(show_wdl)),
      spin("Skill Level", "skilllevel", FIELD(settings.skill_level), 0, Settings::full_strength),
      check("UCI_LimitStrength", "", FIELD(limit_strength)),
      spin("UCI_Elo", "", FIELD(elo), Options::lowest_elo, Options::highest_elo),
      check("UCI_AnalyseMode", "", FIELD(analyse_mode)),
      combo("Repetition Rule", "repetitionrule", FIELD(settings.rules.repetition), repetition_rule_choices()),
      noted_in(FIELD(quiet_rounds_were_set), spin("Quiet Round Limit", "quietroundlimit", FIELD(quiet_rounds), 0, 500)),
      check("Sixty Move Rule", "", FIELD(sixty_move_rule)),
      spin("Rule60MaxPly", "", FIELD(rule60_max_ply), 0, 1000),
      check("Ranks From One", "", FIELD(ranks_from_one)),
      file("Debug Log File", "", FIELD(log_file)),
      check("", "concede", FIELD(concede)),
      combo("Checkers Corners", "", FIELD(settings.rules.corners), {"open", "pass", "closed"}),
      check("Checkers Goal Lock", "", FIELD(settings.rules.goal_lock)),
      check("Checkers Long Hops", "", FIELD(settings.rules.long_hops)),
      spin("Checkers Move Limit", "", FIELD(settings.rules.move_limit), 1, 1000),
      teams_option(),
      check("Checkers Partners Fill", "", FIELD(settings.rules.partners_fill)),
      check("Checkers Places", "", FIELD(settings.rules.places)),
  };
}

#undef FIELD

std::string plain_name(std::string_view name) { return join(split_words(lower_case(name)), ""); }

const Option* find_option(std::string_view name) {
  const std::string wanted = plain_name(name);
  for (const Option& option : all_options()) {
    if (!wanted.empty() && (wanted == plain_name(option.uci_name) || wanted == option.ucci_name)) return &option;
  }
  return nullptr;
}

}  // namespace

std::optional<std::int64_t> parse_amount(std::string_view word) {
  constexpr std::int64_t huge = 1'000'000'000'000'000;
  const std::size_t point = std::min(word.find('.'), word.size());
  if (word.find_first_not_of("0123456789", point + 1) != std::string_view::npos) return std::nullopt;
  word = word.substr(0, point);
  if (const auto number = parse_integer(word)) return std::clamp(*number, -huge, huge);
  const bool too_long = word.size() > 18 && parse_integer(word.substr(0, 2)) &&
                        word.find_first_not_of("0123456789", 1) == std::string_view::npos;
  if (too_long) return word.starts_with('-') ? -huge : huge;
  return std::nullopt;
}

RuleSettings Options::rules() const {
  RuleSettings result = settings.rules;
  if (quiet_rounds_were_set) result.no_capture_ply_limit = 2 * quiet_rounds;
  if (rule60_max_ply != 0) result.no_capture_ply_limit = rule60_max_ply;
  if (!sixty_move_rule) result.no_capture_ply_limit = 0;
  return result;
}

Settings Options::player_settings() const {
  Settings result = settings;
  if (limit_strength) {
    result.elo = elo;
    for (result.skill_level = Settings::full_strength;
         Settings::elo_of_level(result.skill_level) > std::max(elo, lowest_elo);)
      --result.skill_level;
  }
  if (analyse_mode) result.use_vault = false;
  result.is_impartial = analyse_mode;
  result.rules = rules();
  if (has_outside_referee && !result.rules.no_capture_ply_limit) result.rules.no_capture_ply_limit = 2 * quiet_rounds;
  return result;
}

std::string Option::declaration(const Options& defaults, bool zero_is_automatic) const {
  if (type == Type::button) return "type button";
  constexpr std::array type_names{"check", "spin", "combo", "string"};
  std::string text = formatted("type {} default {}", type_names.at(static_cast<std::size_t>(type)), get(defaults));
  if (type == Type::spin)
    text += formatted(" min {} max {}", zero_is_automatic && automatic != 0 ? 0 : lowest, highest);
  for (const std::string_view choice : choices) text += formatted(" var {}", choice);
  return text;
}

std::span<const Option> all_options() {
  static const std::vector<Option> options = make_options();
  return options;
}

OptionChange parse_option_change(std::string_view text) {
  const auto words = split_words(text);
  const auto from = [&](std::size_t word) {
    return word < words.size() ? trim(text.substr(words[word].data() - text.data())) : std::string_view();
  };
  if (words.empty()) fail("setoption needs an option");
  if (lower_case(words[0]) == "name") {
    const std::size_t value = std::ranges::find(words, "value", lower_case) - words.begin();
    return {find_option(join(std::span(words).subspan(1, value - 1))), from(value + 1)};
  }
  constexpr std::size_t longest_name = 3;
  for (std::size_t length = 1; length <= std::min(words.size(), longest_name); ++length) {
    if (const Option* option = find_option(join(std::span(words).first(length)))) return {option, from(length)};
  }
  return {nullptr, {}};
}

}  // namespace yueqi

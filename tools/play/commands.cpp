#include "tools/play/commands.h"

#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "tools/console/language.h"
#include "tools/display/style.h"
#include "tools/play/chinese_words.h"
#include "vault/notation/glyphs.h"

namespace yueqi::play {
namespace {

constexpr std::string_view wide_space = "　";

std::string_view without_spaces(std::string_view text) {
  for (text = trim(text); text.starts_with(wide_space); text = trim(text)) text.remove_prefix(wide_space.size());
  for (; text.ends_with(wide_space); text = trim(text)) text.remove_suffix(wide_space.size());
  return text;
}

std::pair<std::string_view, std::string_view> first_word_and_rest(std::string_view text) {
  const std::size_t end = std::min({text.find_first_of(" \t"), text.find(wide_space), text.size()});
  return {text.substr(0, end), without_spaces(text.substr(end))};
}

std::string argument_text(std::string_view argument) {
  constexpr std::string_view known[]{
      marked("NAME"),      marked("[NAME]"),     marked("FILE"),      marked("GAME"),         marked("STEP"),
      marked("SEATS"),     marked("SIDE"),       marked("POINT"),     marked("PIECE POINT"),  marked("[all]"),
      marked("[VARIANT]"), marked("[TEXT]"),     marked("[N|MOVES]"), marked("NAME [SEATS]"), marked("[SEAT]"),
      marked("[SEAT] N"),  marked("[SEAT] NAME")};
  return std::ranges::count(known, argument) > 0 ? for_output(looked_up(argument)) : std::string(argument);
}

}  // namespace

std::string Commands::Command::usage() const {
  const std::string_view english = split(names, '|')[0];
  const auto chinese = chinese_names(english, language_of(Stream::output));
  const std::string name = chinese.empty() ? std::string(names) : formatted("{}|{}", chinese[0], english);
  return argument.empty() ? name : name + ' ' + argument_text(argument);
}

void Commands::add(std::string_view usage, Sentence help, Action action) {
  const auto [names, argument] = first_word_and_rest(usage);
  commands_.push_back({names, argument, std::move(help), std::move(action)});
}

void Commands::add(std::string_view usage, Sentence help, std::function<void()> action) {
  add(usage, std::move(help), [plain = std::move(action)](std::string_view /*argument*/) { plain(); });
}

std::optional<Commands::Call> Commands::find(std::string_view line) const {
  line = without_spaces(line);
  const auto [typed, argument] = first_word_and_rest(line);
  const std::string word = lower_case(vault::folded(typed));
  // Chinese needs no space before an argument, so the longest name that starts the line counts.
  std::optional<Call> found;
  std::size_t longest = 0;
  for (const Command& command : commands_) {
    for (const std::string_view name : split(command.names, '|')) {
      if (name == word) return Call{&command, argument};
      for (const Language script : {Language::simplified_chinese, Language::traditional_chinese}) {
        for (const std::string_view chinese : chinese_names(name, script)) {
          if (chinese.size() <= longest || !line.starts_with(chinese)) continue;
          std::string_view rest = line.substr(longest = chinese.size());
          for (const std::string_view colon : {"：", ":"})
            rest.remove_prefix(rest.starts_with(colon) ? colon.size() : 0);
          found = {&command, without_spaces(rest)};
        }
      }
    }
  }
  return found;
}

bool Commands::run(std::string_view line) const {
  const std::optional<Call> call = find(line);
  if (!call) return false;
  const std::string_view wanted = call->command->argument;
  if (!wanted.starts_with('[') && wanted.empty() != call->argument.empty())
    fail("write it as: {}", call->command->usage());
  call->command->action(call->argument);
  return true;
}

std::string Commands::help() const {
  int columns = 20;
  for (const Command& command : commands_) columns = std::max(columns, terminal::columns_of(command.usage()));
  std::string text;
  for (const Command& command : commands_)
    text += formatted("  {} {}\n", terminal::padded(command.usage(), columns), for_output(command.help));
  return text;
}

}  // namespace yueqi::play

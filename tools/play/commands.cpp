#include "tools/play/commands.h"

#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/text.h"

namespace yueqi::play {
namespace {

std::pair<std::string_view, std::string_view> first_word_and_rest(std::string_view text) {
  const std::size_t end = std::min(text.find_first_of(" \t"), text.size());
  return {text.substr(0, end), trim(text.substr(end))};
}

}  // namespace

void Commands::add(std::string_view usage, std::string_view help, Action action) {
  commands_.push_back({usage, help, std::move(action)});
}

void Commands::add(std::string_view usage, std::string_view help, std::function<void()> action) {
  add(usage, help, [plain = std::move(action)](std::string_view /*argument*/) { plain(); });
}

bool Commands::run(std::string_view line) const {
  const auto [word, argument] = first_word_and_rest(trim(line));
  for (const Command& command : commands_) {
    const auto [names, wanted] = first_word_and_rest(command.usage);
    if (std::ranges::count(split(names, '|'), lower_case(word)) == 0) continue;
    if (!wanted.starts_with('[') && wanted.empty() != argument.empty()) fail("write it as: {}", command.usage);
    command.action(argument);
    return true;
  }
  return false;
}

std::string Commands::help() const {
  std::string text;
  for (const Command& command : commands_) text += formatted("  {:<20} {}\n", command.usage, command.help);
  return text;
}

}  // namespace yueqi::play

#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/base/sentence.h"

namespace yueqi::play {

// The words that one mode of the game answers to, in English and in Chinese.
class Commands {
 public:
  using Action = std::function<void(std::string_view argument)>;

  // `usage` is the English name, or several joined by '|', and then any argument; brackets mark an optional one.
  void add(std::string_view usage, Sentence help, Action action);
  void add(std::string_view usage, Sentence help, std::function<void()> action);

  bool knows(std::string_view line) const { return find(line).has_value(); }
  // False if the line's first word is no command. Throws Error if an argument is missing or unwanted.
  bool run(std::string_view line) const;
  // In the language of standard output.
  std::string help() const;

 private:
  struct Command {
    std::string_view names;
    std::string_view argument;
    Sentence help;
    Action action;

    std::string usage() const;
  };
  struct Call {
    const Command* command;
    std::string_view argument;
  };
  std::optional<Call> find(std::string_view line) const;

  std::vector<Command> commands_;
};

}  // namespace yueqi::play

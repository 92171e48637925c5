#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace yueqi::play {

// The words that one mode of the game answers to.
class Commands {
 public:
  using Action = std::function<void(std::string_view argument)>;

  // `usage` is the name, or several joined by '|', and then any argument; brackets mark an optional one.
  void add(std::string_view usage, std::string_view help, Action action);
  void add(std::string_view usage, std::string_view help, std::function<void()> action);

  // False if the line's first word is no command. Throws Error if an argument is missing or unwanted.
  bool run(std::string_view line) const;
  std::string help() const;

 private:
  struct Command {
    std::string_view usage;
    std::string_view help;
    Action action;
  };
  std::vector<Command> commands_;
};

}  // namespace yueqi::play

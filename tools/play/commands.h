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

// Throws Error, naming `what`, unless the text is a whole number in the range.
int parse_in_range(std::string_view text, int least, int most, std::string_view what);

}  // namespace yueqi::play

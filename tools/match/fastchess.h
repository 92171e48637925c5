// fastchess's command lines, put into the flags of `yueqi match`.
#pragma once

#include <string>
#include <vector>

namespace yueqi::match {

struct Translation {
  std::vector<std::string> arguments;
  std::vector<std::string> ignored;  // what has no effect here, and changes no game
};

// Takes the program's arguments, with or without `match` before fastchess's. Our own flags may be mixed in, and a line
// with none of fastchess's stays as it is. Throws Error for a flag that asks for games that we cannot play.
Translation translate_fastchess(const std::vector<std::string>& arguments);

}  // namespace yueqi::match

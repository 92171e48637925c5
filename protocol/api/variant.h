#pragma once

#include <string>

namespace yueqi {

// A game and its seating. protocol/games/variant.h has the list.
struct Variant {
  std::string game = "xiangqi";
  std::string armies;  // checkers: a count or a list as `variant` takes it; empty for the default

  bool is_xiangqi() const { return game == "xiangqi"; }
  // The words after `variant` that select it.
  std::string text() const { return armies.empty() ? game : game + " " + armies; }
  bool operator==(const Variant&) const = default;
};

}  // namespace yueqi

#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "protocol/games/variant.h"

namespace yueqi::play {

// A board under construction, which need not be a legal position yet. Members throw Error, and then change nothing.
class Editor {
 public:
  virtual ~Editor() = default;

  virtual void load(std::string_view fen) = 0;
  virtual void clear() = 0;
  // "R a0" or "black knight h9"; in checkers "4 88". Only on a point where the piece may stand.
  virtual void put(std::string_view piece, std::string_view point) = 0;
  virtual void remove(std::string_view point) = 0;
  virtual void set_mover(std::string_view side) = 0;

  // A referee checks it when it is set as a position.
  virtual std::string fen() const = 0;
};

std::unique_ptr<Editor> make_editor(const Variant& variant, std::string_view fen);

}  // namespace yueqi::play

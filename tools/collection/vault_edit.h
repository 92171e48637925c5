// The work behind `yueqi vault set`.
#pragma once

#include <cstdint>
#include <iosfwd>
#include <optional>
#include <string>

#include "tools/collection/typed_line.h"

namespace yueqi::vault {

struct MoveEdit {
  std::string file;
  TypedLine line;
  std::string move;                     // in any notation
  std::optional<std::uint32_t> weight;  // 0 bars the move
  std::optional<std::string> note;
  bool remove = false;
};

// Throws Error, and the file then stays as it was.
void edit_move(const MoveEdit& edit, std::ostream& stream);

}  // namespace yueqi::vault

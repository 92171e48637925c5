// The work behind `yueqi vault probe`.
#pragma once

#include <cstdint>
#include <iosfwd>
#include <string>

#include "tools/collection/typed_line.h"

namespace yueqi::vault {

struct VaultProbe {
  enum class Form : std::uint8_t { lines, table, json };  // the lines are the protocol's

  std::string file;  // a vault or another program's book; empty for the embedded vault
  TypedLine line;
  Notation notation = Notation::iccs;
  Form form = Form::lines;
};

// Throws Error.
void print_probe(const VaultProbe& probe, std::ostream& stream);

}  // namespace yueqi::vault

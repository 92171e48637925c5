// The work behind `yueqi vault export`.
#pragma once

#include <iosfwd>
#include <string>

#include "vault/records/batch.h"

namespace yueqi::vault {

struct ExportOptions {
  std::string file;    // a vault or another program's book; empty for the embedded vault
  std::string output;  // empty for the stream
  std::string format;  // text, obk or pgn. If empty, what the output's name promises, or else text.
  std::string notation = "iccs";
  bool strict = false;  // fail, and write nothing, if anything is left out
  bool force = false;
};

// Warns through the batch of what it leaves out. Throws Error.
void export_vault(const ExportOptions& options, Batch& batch, std::ostream& stream);

}  // namespace yueqi::vault

// The work behind `yueqi vault`. Each function reports on `stream` and throws Error.
#pragma once

#include <functional>
#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

#include "vault/book/contents.h"
#include "vault/records/batch.h"

namespace yueqi::vault {

struct BuildOptions {
  static constexpr int default_plies = 30;

  std::vector<std::string> paths;
  std::string output;
  bool extend = false;       // start from what `output` holds
  std::optional<int> plies;  // by default that of the vault extended, else default_plies
  std::uint32_t min_games = 1;
  Marks repertoire;  // if it has a side, every variation is taken, as a repertoire for those sides
  std::string credit;
  bool strict = false;  // fail, and write nothing, if anything is skipped or warned about
  bool force = false;   // replace whatever the output names
  // Asked about each move, those of one position in a row. May be empty.
  std::function<bool(const Position&, Move, std::size_t done, std::size_t total)> is_blunder;
};

void build_vault(const BuildOptions& options, Batch& batch, std::ostream& stream);

// `file` is a vault or another program's book, and if empty the embedded vault.
void print_info(const std::string& file, Batch& batch, std::ostream& stream);

}  // namespace yueqi::vault

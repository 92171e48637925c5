#include <sstream>

#include "engine/base/text.h"
#include "tests/fuzz/target.h"
#include "tools/study/outside_lines.h"
#include "vault/book/blocks.h"
#include "vault/book/build/builder.h"
#include "vault/book/build/imports.h"
#include "vault/book/build/pgn_export.h"
#include "vault/book/build/text_format.h"
#include "vault/book/study/backup.h"
#include "vault/book/vault.h"
#include "vault/records/encoding.h"

namespace yueqi::book_fuzz {

using namespace yueqi::vault;

namespace {

// Builds a vault as `vault build` would, and uses it in every way.
void use(const Contents& imported) {
  Builder builder(imported.plies);
  builder.add_contents(imported);
  Contents contents = std::move(builder).finish();
  back_up(contents);
  const std::string file = encode_vault(contents);
  const Vault vault = Vault::from_bytes(file);
  vault.probe(standard_start().position);
  for (const Entry& entry : contents.entries) vault.probe(as_played(entry).first);
  std::ostringstream text;
  write_vault_text(vault.contents(), text);
  read_vault_text(text.str());
  write_obk(contents);
  write_vault_pgn(contents);
}

void use_file(std::string_view bytes) {
  const Vault vault = Vault::from_bytes(bytes);
  vault.probe(standard_start().position);
  use(vault.contents());
}

template <std::uint32_t version>
void use_block(std::string_view bytes) {
  Contents contents;
  read_block(bytes, version, contents);
  use(contents);
}

}  // namespace

// The input as a file, and as a block of moves of each version.
FUZZ_TARGET(vault_file) {
  if (fuzz::accepts(use_file, input)) return;
  fuzz::accepts(use_block<1>, input);
  use_block<2>(input);
}

FUZZ_TARGET(vault_text) { use(read_vault_text(decode_text(input))); }
FUZZ_TARGET(luna_vault) { use(read_luna_vault(decode_text(input)).contents); }
FUZZ_TARGET(text_book) { use(read_text_book(decode_text(input)).contents); }
FUZZ_TARGET(sqlite_book) { use(read_sqlite_book(input).contents); }
FUZZ_TARGET(eleeye_book) { use(read_eleeye_book(input).contents); }

// What another engine may print during a search.
FUZZ_TARGET(engine_lines) {
  const auto start = make_referee({});
  for (const auto protocol : {match::Protocol::ucci, match::Protocol::uci_ranks10}) {
    study::OutsideLines lines(protocol, *start);
    for (const std::string_view line : split(input, '\n')) lines.read(line);
    lines.settle_on("h2e2");
    for (const Line& line : lines.report({}).lines) referee_at({}, {"", line.moves});
  }
}

}  // namespace yueqi::book_fuzz

#include "tools/collection/vault_input.h"

#include "engine/base/files.h"
#include "vault/book/build/builder.h"
#include "vault/book/build/text_format.h"
#include "vault/book/database.h"
#include "vault/notation/glyphs.h"
#include "vault/records/encoding.h"
#include "vault/records/read.h"

namespace yueqi::vault {
namespace {

std::optional<Import> read_book_text(std::string_view text) {
  if (is_vault_text(text)) return Import{read_vault_text(text)};
  if (is_luna_vault(text)) return read_luna_vault(text);
  const bool is_book = has_leading_line(text, [](std::string_view line) { return is_text_book(folded(line)); });
  return is_book ? std::optional(read_text_book(text)) : std::nullopt;
}

}  // namespace

std::optional<Import> read_book(const std::string& file, std::string_view bytes, Batch& batch) {
  std::optional<Import> book;
  std::error_code ignored;
  if (is_vault_file(bytes)) {
    book = Import{decode_vault(bytes)};
  } else if (is_sqlite_file(bytes)) {
    // A GUI that has the book open keeps its latest rows in a file beside it.
    const bool has_log = std::filesystem::exists(log_of(file), ignored);
    book = has_log ? read_sqlite_book_file(file) : read_sqlite_book(bytes);
  } else if (is_eleeye_book(bytes)) {
    book = read_eleeye_book(bytes);
  } else if (!bytes.starts_with('[') && is_text(bytes, batch.encoding())) {
    const DecodedText decoded = decode(bytes, batch.encoding());
    book = read_book_text(decoded.text);
    if (book && !decoded.damage.empty()) batch.warn(file, decoded.damage);
    if (book && !decoded.doubt.empty()) batch.note(file, decoded.doubt);
  }
  if (!book) return book;
  for (const Sentence& warning : book->warnings) batch.warn(file, warning);
  return book;
}

Import load_contents(const Vault& vault, Batch& batch) {
  if (vault.is_native()) return {vault.contents()};
  Import all;
  Builder builder(0);
  for (const std::string& part : Vault::files_in(vault.name())) {
    const auto book = parse_file(to_path(part), max_record_file_bytes,
                                 [&](std::string_view bytes) { return read_book(part, bytes, batch); });
    if (!book) continue;
    builder.add_contents(book->contents);
    all.disabled_rows += book->disabled_rows;
  }
  all.contents = std::move(builder).finish();
  return all;
}

}  // namespace yueqi::vault

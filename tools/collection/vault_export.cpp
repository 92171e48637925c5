#include "tools/collection/vault_export.h"

#include <algorithm>
#include <sstream>

#include "engine/base/files.h"
#include "engine/base/output_file.h"
#include "engine/base/standard_streams.h"
#include "engine/base/text.h"
#include "tools/collection/file_kind.h"
#include "tools/collection/vault_input.h"
#include "vault/book/build/pgn_export.h"
#include "vault/book/build/text_format.h"

namespace yueqi::vault {
namespace {

FileKind export_kind(const ExportOptions& options) {
  const std::string format = lower_case(options.format);
  const std::string named = format.empty() ? extension_of(options.output) : '.' + format;
  if (named == ".obk") return FileKind::obk;
  if (named == ".pgn") return FileKind::text_records;
  if (!format.empty() && format != "text") fail("the format {} is not text, obk or pgn", quote(format));
  return FileKind::vault_text;
}

// Books and games are other people's work, or the user's own, unless an export made them.
void check_export_output(const ExportOptions& options, FileKind kind) {
  check_output_kind(options.output, kind, Vault::files_in(options.file), options.force);
  const auto objection = [&](std::string_view head) -> std::string {
    if (kind == FileKind::vault_text || (kind == FileKind::obk ? is_own_obk(options.output) : is_vault_pgn(head)))
      return "";
    return marked("another program made or changed it");
  };
  check_output(options.output, {{}, objection, options.force});
}

Exported convert_book(const ExportOptions& options, FileKind kind, Batch& batch) {
  const Vault vault = Vault::open(options.file);
  if (kind == FileKind::obk && !vault.is_native() && Vault::files_in(options.file) == std::vector{options.file}) {
    if (auto copy = copy_obk(options.file)) return std::move(*copy);
  }
  const Import book = load_contents(vault, batch);
  Exported exported;
  if (kind == FileKind::vault_text) {
    std::ostringstream text;
    write_vault_text(book.contents, text);
    exported.bytes = std::move(text).str();
  } else {
    exported = kind == FileKind::obk ? write_obk(book.contents)
                                     : write_vault_pgn(book.contents, parse_notation(options.notation));
    if (!book.contents.credit.empty()) exported.losses.push_back(sentence("the credit is left out"));
    if (!book.contents.engines.empty())
      exported.losses.push_back(sentence("the engines and searches behind the scores are left out"));
  }
  if (book.disabled_rows > 0) {
    exported.losses.push_back(plural(book.disabled_rows, "{} row that the book disables is left out",
                                     "{} rows that the book disables are left out"));
  }
  return exported;
}

}  // namespace

void export_vault(const ExportOptions& options, Batch& batch, std::ostream& stream) {
  const FileKind kind = export_kind(options);
  if (options.output.empty() && kind == FileKind::obk) fail("an .obk book is a database; name its file with -o");
  if (!options.output.empty()) check_export_output(options, kind);
  const Exported exported = convert_book(options, kind, batch);
  for (const Sentence& loss : exported.losses) batch.warn(options.output.empty() ? "-" : options.output, loss);
  if (options.strict && !batch.is_clean()) fail("the export is not whole, so --strict writes nothing");
  if (options.output.empty()) {
    stream << with_controls_spelt(exported.bytes);
  } else {
    write_file_atomically(to_path(options.output), exported.bytes);
  }
}

}  // namespace yueqi::vault

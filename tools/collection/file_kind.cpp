#include "tools/collection/file_kind.h"

#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/files.h"
#include "engine/base/output_file.h"
#include "engine/base/text.h"
#include "tools/console/language.h"
#include "vault/book/build/text_format.h"
#include "vault/book/file_format.h"
#include "vault/records/encoding.h"
#include "vault/records/formats.h"

namespace yueqi::vault {
namespace {

Sentence kind_name(FileKind kind) {
  constexpr std::array names{marked("of no kind that is known"),
                             marked("game records in text"),
                             marked("an XQF record"),
                             marked("a DhtmlXQ record"),
                             marked("a vault"),
                             marked("a vault's text"),
                             marked("an .obk book"),
                             marked("another kind of file")};
  return looked_up(names[static_cast<int>(kind)]);
}

bool has_a_game(std::string_view head) {
  bool found = false;
  try {
    read_records(head, [&](const Reading& reading) { found |= reading.record.has_value(); });
  } catch (const Error&) {
    return false;
  }
  return found;
}

FileKind found_kind(std::string_view head) {
  if (is_vault_file(head)) return FileKind::vault;
  if (is_sqlite_file(head)) return head.find("bhobk") != std::string_view::npos ? FileKind::obk : FileKind::other;
  if (is_xqf(head)) return FileKind::xqf;
  if (!is_text(head)) return FileKind::other;
  // What tells the kinds apart is ASCII.
  const std::string text = decode_text(head, Encoding::utf8);
  const std::string_view start = trim(text);
  if (is_vault_text(text)) return FileKind::vault_text;
  const bool is_json = start.starts_with('{') && trim(start.substr(1)).starts_with('"');
  if (is_json || start.starts_with('<') || is_luna_vault(text) || is_text_book(text)) return FileKind::other;
  if (is_dhtmlxq(text)) return FileKind::dhtmlxq;
  if (is_table(text)) return FileKind::other;
  if (text.find("[Game \"Chinese Checkers\"]") != std::string::npos) return FileKind::other;
  // One game may be longer than the head.
  return start.starts_with("[Game \"") || has_a_game(head) ? FileKind::text_records : FileKind::unknown;
}

}  // namespace

FileKind promised_kind(const std::string& file) {
  constexpr std::array<std::pair<FileKind, std::string_view>, 6> extensions{
      {{FileKind::text_records, ".pgn .fen .epd"},
       {FileKind::xqf, ".xqf"},
       {FileKind::dhtmlxq, ".ubb .dhtmlxq"},
       {FileKind::vault, ".vault"},
       {FileKind::obk, ".obk"},
       {FileKind::other,
        ".cbr .cbl .cbf .che .mxq .pfbook .xqb .json .csv .xml .html .htm .png .svg .gif .jpg .jpeg .pdf .doc .docx "
        ".zip .gz .xz .zst .yqnn .yqcn"}}};
  const std::string extension = extension_of(file);
  for (const auto& [kind, names] : extensions) {
    const auto words = split_words(names);
    if (std::ranges::find(words, extension) != words.end()) return kind;
  }
  return FileKind::unknown;
}

bool holds_kind(const std::string& file, FileKind kind) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(to_path(file), ignored)) return false;
  const std::string head = read_file_head(to_path(file), OutputRules::head_bytes);
  return head.empty() || found_kind(head) == kind;
}

void check_output_kind(const std::string& file, FileKind kind, std::span<const std::string> inputs, bool force) {
  const FileKind promised = promised_kind(file);
  const auto objection = [&](std::string_view head) {
    const FileKind found = found_kind(head);
    if (found == kind || (found == FileKind::unknown && promised == kind)) return std::string();
    return tr_error("it is {}, not {}", kind_name(found == FileKind::unknown ? FileKind::other : found),
                    kind_name(kind));
  };
  check_output(file, {inputs, objection, force});
  if (promised != FileKind::unknown && promised != kind && !force) {
    fail("the name {} promises another format than {}; name another, or give --force", file, kind_name(kind));
  }
}

}  // namespace yueqi::vault

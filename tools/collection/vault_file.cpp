#include "tools/collection/vault_file.h"

#include "engine/base/files.h"
#include "engine/base/output_file.h"
#include "tools/collection/file_kind.h"
#include "tools/collection/vault_commands.h"
#include "vault/book/file_format.h"

namespace yueqi::vault {
namespace {

bool is_yet_to_make(const std::string& name) {
  std::error_code ignored;
  return !std::filesystem::exists(to_path(name), ignored) || std::filesystem::file_size(to_path(name), ignored) == 0;
}

std::filesystem::path writable_vault(const std::string& name) {
  check_output(name, {.force = true});
  const FileKind promised = promised_kind(name);
  if (is_yet_to_make(name) && promised != FileKind::unknown && promised != FileKind::vault)
    fail("the name {} promises another format than a vault", name);
  std::error_code error;
  const auto permissions = std::filesystem::status(to_path(name), error).permissions();
  if (!error && (permissions & std::filesystem::perms::owner_write) == std::filesystem::perms::none)
    fail("cannot write {}: {}", name, sentence("it is read-only"));
  return to_path(name);
}

}  // namespace

VaultFile::VaultFile(const std::string& name) : name_(name), lock_(writable_vault(name)) {}

Contents VaultFile::load() const {
  if (is_yet_to_make(name_)) return {BuildOptions::default_plies};
  return parse_file(to_path(name_), UINT64_MAX, decode_vault);
}

std::string VaultFile::save(const Contents& contents) const {
  std::string bytes = encode_vault(contents);
  write_file_atomically(to_path(name_), bytes);
  return bytes;
}

}  // namespace yueqi::vault

// Any kind of book as a vault's contents, for the commands that read one whole.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "vault/book/build/imports.h"
#include "vault/book/vault.h"
#include "vault/records/batch.h"

namespace yueqi::vault {

// Both warn through the batch, and throw Error.

// Nothing if the file is no book, and so perhaps a record.
std::optional<Import> read_book(const std::string& file, std::string_view bytes, Batch& batch);
// A vault's contents as they are stored, or another book's as `vault build` would store them.
Import load_contents(const Vault& vault, Batch& batch);

}  // namespace yueqi::vault

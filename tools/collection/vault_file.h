// A vault that is changed in place.
#pragma once

#include <string>

#include "engine/base/file_lock.h"
#include "vault/book/contents.h"

namespace yueqi::vault {

// No other Yueqi writes to the file while this lives. Every member throws Error.
class VaultFile {
 public:
  // The file need not exist. Refuses one that is in use, read-only or no vault.
  explicit VaultFile(const std::string& name);

  Contents load() const;
  // Atomically. Returns the file's bytes.
  std::string save(const Contents& contents) const;

 private:
  std::string name_;
  FileLock lock_;
};

}  // namespace yueqi::vault

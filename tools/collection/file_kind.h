// What an existing file is and what a name promises, so that an output replaces only its own kind.
#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace yueqi::vault {

enum class FileKind : std::uint8_t { unknown, text_records, xqf, dhtmlxq, vault, vault_text, obk, other };

// The kind that the name's extension stands for.
FileKind promised_kind(const std::string& file);

// Whether there is such a file, of this kind or empty.
bool holds_kind(const std::string& file, FileKind kind);

// check_output() for a file of this kind. It also refuses a name that promises another. What is there already may be
// replaced if it is of this kind, or if nothing can be made of it and its name says that it is.
void check_output_kind(const std::string& file, FileKind kind, std::span<const std::string> inputs, bool force);

}  // namespace yueqi::vault

#pragma once

#include <CLI/CLI.hpp>
#include <iostream>

#include "engine/base/error.h"
#include "engine/base/standard_streams.h"
#include "tools/console/language.h"
#include "tools/console/progress.h"
#include "vault/records/batch.h"

namespace yueqi {

// Puts a batch's complaints and progress on standard error.
inline vault::Batch::Listener console_listener(ProgressLine& progress) {
  return {[&progress](const std::string& line) {
            progress.clear();
            std::cerr << line + '\n';
          },
          [&progress](std::size_t done, std::size_t total) {
            progress.show(tr_error("reading file {} of {}", done + 1, total));
          },
          language_of(Stream::error)};
}

// Hand the value to Batch, read_records(), load_record() or decode_text().
inline void add_encoding_option(CLI::App& command, std::string& encoding) {
  command.add_option("--encoding", encoding,
                     tr("Of text files, such as gbk, big5 or windows-1252 (detected if not given)"));
}

// Hand the value to check_output().
inline void add_force_flag(CLI::App& command, bool& force) {
  command.add_flag("--force", force,
                   tr("Replace the output even if it is an input, read-only or another kind of file"));
}

}  // namespace yueqi

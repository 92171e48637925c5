#include "vault/records/batch.h"

#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/files.h"
#include "engine/base/text.h"
#include "vault/records/read.h"

namespace yueqi::vault {
namespace {

namespace fs = std::filesystem;

// Links to folders are not followed, so that a loop of them ends.
void list_folder(const fs::path& folder, std::vector<std::string>& files) {
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    std::error_code ignored;
    if (path_text(entry->path().filename()).starts_with('.')) continue;
    if (!entry->is_directory(ignored)) {
      files.push_back(path_text(entry->path()));
    } else if (!entry->is_symlink(ignored)) {
      list_folder(entry->path(), files);
    }
  }
  if (error) fail("cannot list {}: {}", path_text(folder), error.message());
}

}  // namespace

std::vector<std::string> list_files(std::span<const std::string> paths) {
  std::vector<std::string> files;
  for (const std::string& path : paths) {
    std::error_code error;
    const fs::file_status status = fs::status(to_path(path), error);
    if (error) fail("cannot read {}: {}", path, error.message());
    if (!fs::is_directory(status)) {
      files.push_back(path);
      continue;
    }
    const auto first = std::ssize(files);
    list_folder(to_path(path), files);
    std::sort(files.begin() + first, files.end());
  }
  return files;
}

void Batch::read(std::span<const std::string> files, const RecordVisitor& visit, const OtherReader& other) {
  for (const std::string& file : files) {
    if (listener_.progress) listener_.progress(&file - files.data(), files.size());
    std::string place;  // read_file names the file itself
    try {
      const std::string bytes = read_file(to_path(file), max_record_file_bytes);
      place = file + ": ";
      if (!other || !other(file, bytes)) read_games(file, bytes, visit);
      ++files_;
    } catch (const Error& error) {
      ++skipped_files_;
      listener_.complain(place + error.what());
    }
  }
}

void Batch::read_games(const std::string& file, std::string_view bytes, const RecordVisitor& visit) {
  read_records(bytes, [&](const Reading& reading) {
    for (const std::string& warning : reading.warnings) warn(formatted("{}: game {}", file, reading.number), warning);
    if (reading.record) {
      ++games_;
      visit(*reading.record);
    } else {
      ++skipped_games_;
      listener_.complain(formatted("{}: game {}: {}", file, reading.number, reading.error));
    }
  });
}

void Batch::warn(std::string_view place, std::string_view text) {
  ++warnings_;
  listener_.complain(formatted("{}: warning: {}", place, text));
}

std::string Batch::summary() const {
  return formatted("read {} from {}; skipped {} and {}{}", counted(games_, "game"), counted(files_, "file"),
                   counted(skipped_games_, "game"), counted(skipped_files_, "file"),
                   warnings_ == 0 ? "" : "; " + counted(warnings_, "warning"));
}

}  // namespace yueqi::vault

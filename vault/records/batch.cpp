#include "vault/records/batch.h"

#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/files.h"
#include "engine/base/output_file.h"
#include "engine/base/standard_streams.h"
#include "engine/base/system_error.h"
#include "engine/base/text.h"
#include "vault/records/encoding.h"
#include "vault/records/read.h"

namespace yueqi::vault {
namespace {

namespace fs = std::filesystem;

// By name, with each run of digits taken as a number: 2.xqf comes before 10.xqf.
std::string sorting_key(std::string_view name) {
  constexpr std::string_view digits = "0123456789";
  std::string key;
  for (auto at = name.find_first_of(digits); at != std::string_view::npos; at = name.find_first_of(digits)) {
    const std::size_t end = std::min(name.find_first_not_of(digits, at), name.size());
    const std::size_t first = std::min(name.find_first_not_of('0', at), end);
    key += formatted("{}{:03}{}", name.substr(0, at), end - first, name.substr(first, end - first));
    name.remove_prefix(end);
  }
  return key += name;
}

// Links to folders are not followed, so that a loop of them ends.
void list_folder(const fs::path& folder, std::vector<std::string>& files) {
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    std::error_code ignored;
    if (path_text(entry->path().filename()).starts_with('.')) continue;
    if (!entry->is_directory(ignored)) {
      if (!is_leftover(entry->path())) files.push_back(path_text(entry->path()));
    } else if (!entry->is_symlink(ignored)) {
      list_folder(entry->path(), files);
    }
  }
  if (error) fail("cannot list {}: {}", path_text(folder), cause_of(error));
}

}  // namespace

std::vector<std::string> list_files(std::span<const std::string> paths) {
  std::vector<std::string> files;
  for (const std::string& path : paths) {
    if (path == "-" || path == "/dev/stdin") {
      files.emplace_back("-");
      continue;
    }
    std::error_code error;
    const fs::file_status status = fs::status(to_path(path), error);
    if (error) fail("cannot read {}: {}", path, cause_of(error));
    if (!fs::is_directory(status)) {
      files.push_back(path);
      continue;
    }
    std::vector<std::string> found;
    list_folder(to_path(path), found);
    std::vector<std::pair<std::string, std::string>> sorted;
    sorted.reserve(found.size());
    for (const std::string& file : found) sorted.emplace_back(sorting_key(file), file);
    std::ranges::sort(sorted);
    for (auto& entry : sorted) files.push_back(std::move(entry.second));
  }
  return files;
}

Batch::Batch(Listener listener, std::string encoding) : listener_(std::move(listener)), encoding_(std::move(encoding)) {
  check_encoding(encoding_);
}

void Batch::read(std::span<const std::string> files, const RecordVisitor& visit, const OtherReader& other) {
  for (const std::string& file : files) {
    if (listener_.progress) listener_.progress(&file - files.data(), files.size());
    const std::string name = file == "-" ? sentence("standard input").in(listener_.language) : file;
    bool is_read = false;  // the functions that read name the file themselves
    try {
      const std::string bytes =
          file == "-" ? read_standard_input(max_record_file_bytes) : read_file(to_path(file), max_record_file_bytes);
      is_read = true;
      if (!other || !other(name, bytes)) read_games(name, bytes, visit);
      ++files_;
    } catch (const Error& error) {
      ++skipped_files_;
      complain(is_read ? sentence("{}: {}", name, error) : sentence_of(error));
    } catch (const std::bad_alloc&) {
      fail("out of memory while reading {}", name);
    }
  }
}

void Batch::read_games(const std::string& file, std::string_view bytes, const RecordVisitor& visit) {
  const auto take = [&](const Reading& reading) {
    if (!reading.note.empty()) note(file, reading.note);
    for (const Sentence& warning : reading.all_warnings())
      warn(sentence("{}: game {}", file, reading.number).in(listener_.language), warning);
    if (reading.record) {
      ++games_;
      visit(*reading.record);
    } else {
      ++skipped_games_;
      complain(sentence("{}: game {}: {}", file, reading.number, reading.error));
    }
  };
  read_records(bytes, take, encoding_);
}

void Batch::warn(std::string_view place, const Sentence& text) {
  ++warnings_;
  complain(sentence("{}: warning: {}", place, text));
}

void Batch::note(std::string_view place, const Sentence& text) const {
  complain(sentence("{}: note: {}", place, text));
}

void Batch::complain(const Sentence& line) const {
  listener_.complain(with_controls_spelt(line.in(listener_.language)));
}

std::string Batch::summary() const {
  const auto games = [](std::uint64_t count) { return plural(count, "{} game", "{} games"); };
  const auto files = [](std::uint64_t count) { return plural(count, "{} file", "{} files"); };
  const Sentence counts = sentence("read {} from {}; skipped {} and {}", games(games_), files(files_),
                                   games(skipped_games_), files(skipped_files_));
  return (warnings_ == 0 ? counts : plural(warnings_, "{1}; {0} warning", "{1}; {0} warnings", counts))
      .in(listener_.language);
}

}  // namespace yueqi::vault

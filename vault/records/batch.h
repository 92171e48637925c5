// Reading many files, where one bad game or file does not stop the rest.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/sentence.h"
#include "vault/records/record.h"

namespace yueqi::vault {

// The named files, and every file below the named folders in order of name and number, hidden and temporary ones aside.
// "-" is standard input. Throws Error for a path that does not exist.
std::vector<std::string> list_files(std::span<const std::string> paths);

class Batch {
 public:
  struct Listener {
    // Gets a line for each refusal and warning, which names the file, the game, the ply and the cause. It
    // has no control codes.
    std::function<void(const std::string&)> complain;
    // Called before each file. May be empty.
    std::function<void(std::size_t done, std::size_t total)> progress;
    Language language = Language::english;  // of the complaints and the summary
  };
  using RecordVisitor = std::function<void(const Record&)>;
  // Offered each file first. Returns whether it took the file, and throws Error to refuse it.
  using OtherReader = std::function<bool(const std::string& file, std::string_view bytes)>;

  // `encoding` is the value of --encoding. Throws Error if it is unknown.
  explicit Batch(Listener listener, std::string encoding = {});

  void read(std::span<const std::string> files, const RecordVisitor& visit, const OtherReader& other = {});
  void warn(std::string_view place, const Sentence& text);
  // Advice, which does not count as a fault.
  void note(std::string_view place, const Sentence& text) const;

  const std::string& encoding() const { return encoding_; }
  std::uint64_t games() const { return games_; }
  std::uint64_t skipped_files() const { return skipped_files_; }
  bool is_clean() const { return skipped_games_ + skipped_files_ + warnings_ == 0; }
  // Such as "read 36 games from 1 file; skipped 2 games and 0 files".
  std::string summary() const;

 private:
  void read_games(const std::string& file, std::string_view bytes, const RecordVisitor& visit);
  void complain(const Sentence& line) const;

  Listener listener_;
  std::string encoding_;
  std::uint64_t files_ = 0;
  std::uint64_t games_ = 0;
  std::uint64_t skipped_files_ = 0;
  std::uint64_t skipped_games_ = 0;
  std::uint64_t warnings_ = 0;
};

}  // namespace yueqi::vault

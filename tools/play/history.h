#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "tools/play/saved_game.h"

namespace yueqi::play {

// The folder in which the system keeps a user's application data; empty if the environment names none.
std::filesystem::path user_data_folder();
// YUEQI_GAMES, or else yueqi/games in the above.
std::filesystem::path default_history_folder();

// The local time, in strftime's notation.
std::string local_time(const char* pattern);

// Saved games: one PGN file each, known by its name without the extension. Failures throw Error.
class History {
 public:
  explicit History(std::filesystem::path folder) : folder_(std::move(folder)) {}

  const std::filesystem::path& folder() const { return folder_; }
  // Refuses a name that is no plain file name on every system, or that could be a number in a list.
  std::filesystem::path path_of(std::string_view name) const;
  // False for a bad name too.
  bool contains(std::string_view name) const;
  // The newest first.
  std::vector<std::string> names() const;

  // An unused name for a game that is saved as it is played.
  std::string automatic_name() const;
  static bool is_automatic(std::string_view name);

  void create_folder() const;
  FoundGame load(std::string_view name) const;
  void save(std::string_view name, const Record& game) const;
  void remove(std::string_view name) const;

 private:
  std::filesystem::path folder_;
};

}  // namespace yueqi::play

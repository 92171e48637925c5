#include "tools/play/history.h"

#include <algorithm>
#include <ctime>

#include "engine/base/error.h"
#include "engine/base/files.h"
#include "engine/base/random.h"
#include "engine/base/system_error.h"
#include "engine/base/text.h"
#include "tools/console/printable.h"
#include "tools/display/style.h"
#include "vault/records/write.h"

namespace yueqi::play {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view extension = ".pgn";

bool is_windows_device(std::string_view name) {
  const std::string stem = lower_case(name.substr(0, name.find('.')));
  const bool is_port =
      stem.size() == 4 && (stem.starts_with("com") || stem.starts_with("lpt")) && parse_integer(stem.substr(3));
  return is_port || stem == "con" || stem == "prn" || stem == "aux" || stem == "nul";
}

bool is_good_name(std::string_view name) {
  return !name.empty() && name.size() <= 100 && !name.starts_with('.') && !parse_integer(name) &&
         name.find_first_of("/\\<>:\"|?*") == std::string_view::npos && printable(name) == name &&
         !is_windows_device(name);
}

}  // namespace

fs::path default_history_folder() {
  if (const std::string_view chosen = terminal::environment("YUEQI_GAMES"); !chosen.empty()) return to_path(chosen);
  const fs::path data = user_data_folder();
  return data.empty() ? data : data / "yueqi" / "games";
}

std::string local_time(const char* pattern) {
  const std::time_t now = std::time(nullptr);
  std::string text(64, '\0');
  text.resize(std::strftime(text.data(), text.size(), pattern, std::localtime(&now)));
  return text;
}

fs::path History::path_of(std::string_view name) const {
  if (folder_.empty()) fail("there is no folder for saved games: set YUEQI_GAMES to one");
  if (!is_good_name(name)) {
    fail("{} cannot name a game: use up to 100 bytes, not only digits, no leading dot and none of / \\ < > : \" | ? *",
         quote(name));
  }
  return folder_ / to_path(formatted("{}{}", name, extension));
}

bool History::contains(std::string_view name) const {
  std::error_code ignored;
  return !folder_.empty() && is_good_name(name) && fs::exists(path_of(name), ignored);
}

std::vector<std::string> History::names() const {
  std::vector<std::pair<fs::file_time_type, std::string>> files;
  std::error_code error;
  for (fs::directory_iterator file(folder_, error); !error && file != fs::directory_iterator(); file.increment(error)) {
    std::error_code ignored;
    const std::string name = path_text(file->path().stem());
    if (file->path().extension() == extension && is_good_name(name))
      files.emplace_back(file->last_write_time(ignored), name);
  }
  std::ranges::sort(files, std::greater());
  std::vector<std::string> names;
  names.reserve(files.size());
  for (auto& [time, name] : files) names.push_back(std::move(name));
  return names;
}

std::string History::automatic_name() const {
  // The random part keeps apart the games of programs that start at once, such as both ends of a LAN game.
  while (true) {
    std::string name = formatted("{}-{:04x}", local_time("%Y-%m-%d-%H%M%S"), fresh_seed() & 0xFFFF);
    if (!contains(name)) return name;
  }
}

bool History::is_automatic(std::string_view name) {
  constexpr std::string_view shape = "0000-00-00-000000-0000";
  return std::ranges::equal(name, shape, [](char letter, char kind) {
    return kind == '-' ? letter == '-' : std::string_view("0123456789abcdef").find(letter) != std::string_view::npos;
  });
}

void History::create_folder() const {
  if (folder_.empty()) return;
  std::error_code error;
  fs::create_directories(folder_, error);
  if (error) fail("cannot create {}: {}", path_text(folder_), cause_of(error));
}

FoundGame History::load(std::string_view name) const {
  FoundGame found = load_saved_game(path_of(name));
  found.name = name;
  return found;
}

void History::save(std::string_view name, const Record& game) const {
  const fs::path path = path_of(name);
  create_folder();
  write_file_atomically(path, write_pgn(game));
}

void History::remove(std::string_view name) const {
  std::error_code error;
  if (fs::remove(path_of(name), error)) return;
  fail("cannot delete {}: {}", quote(name), error ? cause_of(error) : sentence("there is no such saved game"));
}

}  // namespace yueqi::play

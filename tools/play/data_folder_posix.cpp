#include "tools/display/style.h"
#include "tools/play/history.h"

namespace yueqi::play {

std::filesystem::path user_data_folder() {
  if (const std::string_view xdg = terminal::environment("XDG_DATA_HOME"); xdg.starts_with('/')) return xdg;
  const std::filesystem::path home = terminal::environment("HOME");
#ifdef __APPLE__
  return home.empty() ? home : home / "Library" / "Application Support";
#else
  return home.empty() ? home : home / ".local" / "share";
#endif
}

}  // namespace yueqi::play

#include "tools/play/find_game.h"

#include "engine/base/files.h"

namespace yueqi::play {

FoundGame find_game(const GameSession& session, std::string_view name_or_file, const RuleSettings& house_rules) {
  const std::string name = session.saved_name(name_or_file);
  if (session.history().contains(name)) return session.history().load(name);
  std::error_code ignored;
  if (!std::filesystem::exists(to_path(name_or_file), ignored)) fail("there is no saved game or file {}", name_or_file);
  return load_saved_game(to_path(name_or_file), session.encoding(), house_rules);
}

FoundGame find_unfinished_game(const GameSession& session) {
  const History& history = session.history();
  for (const std::string& name : history.names()) {
    try {
      FoundGame found = history.load(name);
      if (!is_over(found.record)) return found;
    } catch (const Error& error) {
      session.warn(sentence("a saved game is passed over: {}", error));
    }
  }
  fail("there is no unfinished game in {}", path_text(history.folder()));
}

}  // namespace yueqi::play

#include <sstream>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "tests/fuzz/target.h"
#include "tools/play/lan/lan_game.h"
#include "tools/play/lan/lobby.h"
#include "tools/play/local_game.h"
#include "tools/play/puzzles.h"
#include "vault/records/write.h"

namespace yueqi::play_fuzz {

using namespace yueqi::play;

namespace {

// A history without a folder saves nothing.
struct Table {
  std::ostringstream out;
  GameSession session{History({}), {}, vault::Notation::chinese, out};
};

// `export` and `load` would reach the machine's files.
template <typename Game>
void type_line(Game& game, std::string_view line) {
  const std::string plain = lower_case(trim(line));
  try {
    if (!plain.starts_with("export") && !plain.starts_with("load")) game.enter(line);
  } catch (const Error&) {
    return;  // the game goes on
  }
}

}  // namespace

FUZZ_TARGET(saved_game) {
  fuzz::accepts([](std::string_view text) { read_puzzles(text, {}, [](const Sentence& /*warning*/) {}); }, input);
  const Record read = parse_saved_game(input).record;
  const std::vector<std::string> moves = MoveHistory(read).played().moves;
  Record game = read.joined().with_main_line(moves);
  tag_rules(game);
  fuzz::require(parse_saved_game(write_pgn(game)).record.line().moves == moves, "a game is loaded as it was saved");
}

// A greeting, and then messages from the peer; a line that starts with '>' is typed at this end.
FUZZ_TARGET(lan) {
  const auto lines = split(input, '\n');
  fuzz::accepts([](std::string_view text) { parse_address(text); }, lines[0]);
  Table table;
  LanGame game(table.session, [](const std::string& /*message*/) {});
  if (refusal_for(lines[0], "code").empty()) game.start_as_host(0);
  for (const std::string_view line : std::span(lines).subspan(1)) {
    if (game.has_ended()) return;
    if (!line.starts_with('>')) {
      game.receive(line);
    } else if (game.has_started()) {
      type_line(game, line.substr(1));
    }
  }
}

// The commands of `yueqi play` and its editor, between two people.
FUZZ_TARGET(play_commands) {
  Table table;
  LocalGame game(table.session, {.people = "both", .search = {.nodes = 20, .megabytes = 1}, .seed = 1}, {});
  for (const std::string_view line : split(input, '\n')) {
    // Left to itself the engine would play a whole game.
    if (lower_case(line).find("none") == std::string::npos) type_line(game, line);
  }
}

}  // namespace yueqi::play_fuzz

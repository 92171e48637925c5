#include <sstream>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "tests/fuzz/target.h"
#include "tests/tools/play/lan_party.h"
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
  LocalGame::first_seating({}, read);
}

// A greeting, and then lines: ">" is typed at the host and ")" at the newest guest, "<" is sent to that guest, "+" is
// another greeting, "-" cuts the guest off, and anything else is sent by it.
FUZZ_TARGET(lan) {
  const auto lines = split(input, '\n');
  fuzz::accepts([](std::string_view text) { parse_address(text); }, lines[0]);
  testing::LanParty party(lines[0].size() % 2 == 0 ? Record() : Record({"checkers", "3"}, {}));
  const auto greet = [&](std::string_view greeting) {
    Caller caller;
    const std::string error = testing::error_of([&] {
      read_greeting(greeting, "code", caller);
      party.table.seat_for(caller);
    });
    if (error == "no error") party.join_as(caller.name, caller.side);
  };
  greet(lines[0]);
  for (const std::string_view line : std::span(lines).subspan(1)) {
    const int guest = party.ends.rbegin()->first;
    const int typist = line.starts_with('>') ? LanTable::host : guest;
    if (line.starts_with('+')) {
      greet(line.substr(1));
    } else if (line.starts_with('>') || line.starts_with(')')) {
      type_line(party[typist].game, line.substr(1));
      if (party[typist].game.has_ended()) return;
    } else if (guest == LanTable::host) {
      continue;
    } else if (line.starts_with('<')) {
      party[guest].game.receive(line.substr(1));
    } else if (line == "-") {
      party.cut_off(guest);
    } else {
      party.table.receive(guest, line);
    }
    party.settle();
    fuzz::require(party[0].session.move_history().position().moves == party.table.game().position().moves,
                  "the host's end follows its table");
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

#include "tools/play/play.h"

#include <algorithm>
#include <iostream>

#include "engine/base/error.h"
#include "engine/base/files.h"
#include "engine/base/text.h"
#include "tools/console/console.h"
#include "tools/console/language.h"
#include "tools/display/rules_tag.h"
#include "tools/play/chinese_words.h"
#include "tools/play/drill.h"
#include "tools/play/handicap.h"
#include "tools/play/lan/lan_play.h"
#include "vault/records/encoding.h"

namespace yueqi::play {
namespace {

FoundGame first_game(const PlayOptions& options, const GameSession& session) {
  const Variant variant = options.variant.empty() ? Variant{} : parse_typed_variant(options.variant);
  const RuleSettings& rules = options.house_rules;
  if (options.load.empty() && !options.resume) check_house_rules(variant, rules);
  if (!options.handicap.empty()) {
    if (!variant.is_xiangqi()) fail("only xiangqi has handicaps");
    Record game(variant, {handicap_fen(options.handicap), {}});
    game.set_tag(people_tag, options.host_port ? "" : "black");
    return {game};
  }
  if (!options.resume && options.load.empty()) {
    const auto referee = make_referee(variant, rules);
    FoundGame found{
        Record(variant, terminal::read_position(*referee, options.fen, variant, session.notation()), rules)};
    referee->check_teams();
    return found;
  }
  FoundGame found = options.resume ? find_unfinished_game(session) : find_game(session, options.load, rules);
  if (!options.variant.empty() && found.record.variant().game != variant.game) {
    fail("the game to load is {}, not {}", game_title(found.record.variant()), game_title(variant));
  }
  if (rules != RuleSettings{}) {
    if (found.record.variant().is_xiangqi())
      fail("the game to load is {}, not {}", game_title({}), game_title({"checkers"}));
    if (found.record.rules != rules) fail("that game has rules of its own; leave out the flags for rules");
    MoveHistory(found.record).referee().check_teams();
  }
  return found;
}

template <typename Game>
void take_lines(Game& game, const GameSession& session, Keyboard keyboard) {
  while (!game.has_quit() && !interrupted()) {
    prompt(session, keyboard, game.prompt());
    const std::optional<std::string> line = keyboard.lines.next();
    if (!line) return;
    enter_line(game, session, *line);
  }
}

void play_locally(const PlayOptions& options, GameSession& session, Keyboard keyboard) {
  const FoundGame found = first_game(options, session);
  LocalGame::first_seating(options.local, found.record);
  fix_board(session, keyboard);
  session.say(sentence("`help` lists the commands."), terminal::ink::faint);
  LocalGame game(session, options.local, found);
  take_lines(game, session, keyboard);
}

void drill_puzzles(const PlayOptions& options, GameSession& session, Keyboard keyboard) {
  std::vector<Puzzle> puzzles = parse_file(to_path(options.puzzles), largest_game_file, [&](std::string_view bytes) {
    return read_puzzles(bytes, options.encoding, [&](const Sentence& warning) { session.warn(warning); });
  });
  for (Puzzle& puzzle : puzzles)
    vault::override_rules(puzzle.rules, options.local.repetition, options.local.no_capture_ply_limit);
  session.say(sentence("`help` lists the commands."), terminal::ink::faint);
  Drill drill(session, std::move(puzzles));
  take_lines(drill, session, keyboard);
  drill.say_tally();
}

}  // namespace

void run_play(const PlayOptions& options, GameSession& session, Keyboard keyboard) {
  vault::check_encoding(options.encoding);
  if (options.house_rules != RuleSettings{} && !(options.join.empty() && options.puzzles.empty()))
    fail("that game has rules of its own; leave out the flags for rules");
  session.set_encoding(options.encoding);
  try {
    if (!options.puzzles.empty()) {
      drill_puzzles(options, session, keyboard);
    } else if (options.host_port) {
      host_game(options, first_game(options, session), session, keyboard);
    } else if (!options.join.empty()) {
      join_game(options, session, keyboard);
    } else {
      play_locally(options, session, keyboard);
    }
  } catch (const Error&) {
    session.screen().release();
    session.close();
    throw;
  }
  session.screen().release();
  session.close();
}

void run_play(const PlayOptions& options) {
  using terminal::Notation;
  const auto style = terminal::Style::detect(options.ascii);
  const Language language = language_of(Stream::output);
  const bool writes_chinese = style.rich || (language != Language::english && !options.ascii);
  const Notation usual = !writes_chinese                             ? Notation::iccs
                         : language == Language::traditional_chinese ? Notation::traditional
                                                                     : Notation::chinese;
  GameSession session(History(default_history_folder()), style,
                      options.notation.empty() ? usual : vault::parse_notation(options.notation), std::cout);
  terminal::LineReader lines;
  const bool is_live = is_terminal(Stream::input);
  const bool has_screen = is_live && is_terminal(Stream::output) && terminal::environment("TERM") != "dumb";
  run_play(options, session, {lines, is_live, has_screen ? terminal_size : nullptr});
}

}  // namespace yueqi::play

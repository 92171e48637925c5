// Turns and the engine. local_commands.cpp has the words that reach them.
#include "tools/play/local_game.h"

#include <algorithm>
#include <utility>

#include "engine/base/error.h"
#include "engine/base/files.h"
#include "engine/base/text.h"
#include "tools/console/console.h"
#include "tools/console/language.h"
#include "tools/display/chances.h"
#include "tools/play/handicap.h"
#include "tools/play/seats.h"
#include "vault/notation/glyphs.h"
#include "vault/records/record_rules.h"

namespace yueqi::play {
namespace {

constexpr Milliseconds usual_time{1000};

}  // namespace

LocalGame::LocalGame(GameSession& session, const Options& options, const FoundGame& found)
    : session_(session), options_(options) {
  add_game_commands();
  add_history_commands();
  add_editor_commands();
  add_variation_commands();
  if (!options.search.tablebases.empty())
    table_warnings_.report(make_player({}, options.search.settings({}))->tablebases());
  begin(found, options.people, options.level);
  let_engine_move();
}

void LocalGame::begin(FoundGame found, std::string_view people, std::optional<int> level) {
  Record& game = found.record;
  vault::override_rules(game.rules, options_.repetition, options_.no_capture_ply_limit);
  const MoveHistory move_history(game);
  std::vector<bool> seats(move_history.referee().seat_count());
  seats[move_history.referee().seat_to_move()] = true;
  if (people.empty()) people = game.tag(people_tag);
  if (!people.empty()) seats = parse_people(people, move_history.referee());

  session_.open(found);
  level_ = level.value_or(level_of(game).value_or(level_));
  session_.seat(std::move(seats), level_);
  session_.face_person();
  player_.reset();
  editor_.reset();
  is_paused_ = is_over(game);
  draw_offered_ = false;
  if (found.name.empty() && game.size() == 1) session_.changed();
  announce_seats();
  session_.show();
}

// People keep their seats and teams if the new game has the same seats, and a game without the engine stays so.
void LocalGame::begin_afresh(const Variant& variant, const PositionText& position) {
  FoundGame found{Record(variant, position, session_.move_history().rules())};
  const MoveHistory move_history(found.record);
  const Referee& old = session_.move_history().referee();
  const std::vector<bool> all(old.seat_count(), true);
  const bool same_seats = move_history.referee().seat_count() == old.seat_count() &&
                          people_text(all, move_history.referee()) == people_text(all, old);
  if (!same_seats) found.record.rules.teams = {};
  begin(found, session_.people() == all ? "all" : same_seats ? people_text(session_.people(), old) : "", level_);
  if (!position.moves.empty()) session_.changed();
}

// A lone person takes the odds, unless the seats are named.
void LocalGame::begin_at_odds(std::string_view argument) {
  const std::string text = vault::folded(argument);
  const std::vector<std::string_view> words = split_words(text);
  if (words.empty() || words.size() > 2) fail("name one handicap, and then perhaps who people play");
  const bool only_people = std::ranges::count(session_.people(), false) == 0;
  const FoundGame found{Record({}, {handicap_fen(words[0]), {}}, session_.move_history().rules())};
  begin(found, words.size() == 2 ? words[1] : only_people ? "all" : "black", level_);
}

std::string LocalGame::prompt() const {
  return editor_ ? tr("edit> ") : session_.is_in_variation() ? tr("variation> ") : "> ";
}

void LocalGame::announce_seats() const {
  const Referee& referee = session_.move_history().referee();
  std::vector<std::string> seats;
  seats.reserve(referee.seat_count());
  for (int seat = 0; seat < referee.seat_count(); ++seat) {
    const Sentence name = seat_title(referee.seat_name(seat));
    seats.push_back(session_.people()[seat] ? tr("{}: you.", name) : tr("{}: level {}.", name, level_));
  }
  session_.say(join(seats, "  "));
}

void LocalGame::reseat(std::vector<bool> people) {
  session_.seat(std::move(people), level_);
  session_.changed();
  announce_seats();
}

Line LocalGame::think(int level) {
  Settings settings = options_.search.settings(session_.move_history().rules());
  settings.use_vault = true;
  settings.skill_level = level;
  settings.seed = options_.seed;
  if (player_) {
    player_->configure(settings);
  } else {
    player_ = make_player(session_.move_history().variant(), settings);
  }
  const Report report =
      terminal::think(*player_, session_.move_history().referee(), options_.search.limits(usual_time));
  table_warnings_.report(player_->tablebases());
  return report.lines.at(0);
}

void LocalGame::let_engine_move() {
  while (!editor_ && !session_.is_in_variation() && !is_paused_ && !has_quit_ && !session_.person_to_move() &&
         !session_.move_history().standing().over) {
    const std::string move = think(level_).moves.front();
    if (interrupted()) return;
    session_.play(move);
  }
}

void LocalGame::enter(std::string_view line) {
  line = trim(line);
  if (editor_) {
    if (!line.empty() && !editor_commands_.run(line)) fail("{} is no editor command; `help` lists them", quote(line));
  } else if (session_.is_in_variation()) {
    if (!variation_commands_.run(line)) {
      if (commands_.knows(line)) fail("that is not for a variation; `main` returns to the game");
      enter_move(line);
    }
  } else if (!commands_.run(line)) {
    names_handicap(line) ? begin_at_odds(line) : enter_move(line);
  }
  let_engine_move();
}

// A game that was given up may be played on, once it is being looked through.
void LocalGame::check_game_goes_on() const {
  const MoveHistory& move_history = session_.move_history();
  const Standing standing = is_paused_ ? standing_of(move_history.referee()) : move_history.standing();
  if (standing.over && session_.is_in_variation()) fail("this line is over: {}", standing.ruling);
  if (standing.over) fail("the game is over: {}; try `new` or `undo`", standing.ruling);
}

void LocalGame::enter_move(std::string_view line) {
  if (!line.empty()) check_game_goes_on();
  const std::optional<std::string> move = session_.read_move(line);
  if (!move) return;
  if (session_.is_in_variation()) return session_.play(*move);
  // Whoever plays on from the engine's turn takes over its side.
  if (!session_.person_to_move() && session_.people().size() == 2 && session_.people()[0] != session_.people()[1]) {
    session_.seat({session_.people()[1], session_.people()[0]}, level_);
    announce_seats();
  }
  is_paused_ = draw_offered_ = false;
  session_.play(*move);
}

bool LocalGame::is_persons_choice(int step) const {
  const MoveHistory& move_history = session_.move_history();
  return session_.people()[move_history.seat_at(step)] && !move_history.is_pass(step);
}

void LocalGame::undo() {
  MoveHistory& move_history = session_.move_history();
  const bool has_people = std::ranges::count(session_.people(), true) > 0;
  int step = move_history.step() - 1;
  while (has_people && step >= 0 && !is_persons_choice(step)) --step;
  // The last thing done was to resign or to agree a draw.
  if (move_history.standing().over && !move_history.referee().verdict().over && !is_paused_) step = move_history.step();
  if (step < 0) fail("there is no move to take back");
  move_history.take_back_to(step);
  is_paused_ = !has_people;
  draw_offered_ = false;
  session_.changed();
  session_.show();
}

void LocalGame::redo() {
  MoveHistory& move_history = session_.move_history();
  if (move_history.step() == move_history.last_step()) fail("there is no move to redo");
  const bool has_people = std::ranges::count(session_.people(), true) > 0;
  int step = move_history.step() + 1;
  while (has_people && step < move_history.last_step() && !is_persons_choice(step)) ++step;
  move_history.go_to(step);
  draw_offered_ = false;
  session_.changed();
  session_.show();
}

void LocalGame::browse(int step) {
  if (step < 0) fail("the game starts here");
  if (step > session_.move_history().last_step()) fail("the game ends here");
  session_.protect_file();
  session_.move_history().go_to(step);
  session_.seat(session_.people(), level_);
  if (session_.is_in_variation()) return session_.show();
  is_paused_ = true;
  draw_offered_ = false;
  session_.show(true);
  if (!session_.person_to_move() && !session_.move_history().standing().over)
    session_.say(sentence("Enter a move to play on from here, or `go` for the engine's."));
}

void LocalGame::hint() {
  check_game_goes_on();
  const Line line = think(Settings::full_strength);
  const std::string move = session_.move_text(line.moves.front());
  session_.say(line.depth > 0 ? sentence("Hint: {}, score {}", move, terminal::score_sentence(line.score))
                              : sentence("Hint: {}", move));
  if (!line.chances.empty())
    session_.say(terminal::chances_text(terminal::parties_of(session_.move_history().referee()), line.chances));
}

void LocalGame::swap_sides() {
  std::vector<bool> people = session_.people();
  people.insert(people.begin(), people.back());
  people.pop_back();
  reseat(std::move(people));
  session_.face_person();
  is_paused_ = is_paused_ && session_.move_history().standing().over;
  session_.show();
}

void LocalGame::offer_draw() {
  check_game_goes_on();
  const Referee& referee = session_.move_history().referee();
  if (referee.seat_count() != 2) fail("a draw needs a game of two");
  if (session_.people()[0] && session_.people()[1]) {
    draw_offered_ = true;
    return session_.say(sentence("A draw is offered: `accept` or `decline`."));
  }
  // The engine plays out a level opening, but not a level ending.
  const int score = think(Settings::full_strength).score.value;
  const int own_score = session_.person_to_move() ? -score : score;
  draw_offered_ = true;
  answer_draw(own_score <= (session_.move_history().step() >= 40 ? 25 : -150));
}

void LocalGame::answer_draw(bool accepted) {
  if (!std::exchange(draw_offered_, false)) fail("nothing has been offered");
  if (!accepted) return session_.say(sentence("The draw is declined."));
  session_.move_history().end(std::nullopt, sentence("draw agreed"));
  is_paused_ = false;
  session_.changed();
  session_.show();
}

void LocalGame::resign() {
  check_game_goes_on();
  MoveHistory& move_history = session_.move_history();
  if (std::ranges::count(session_.people(), true) == 0) fail("no person has a seat");
  int step = move_history.step();
  while (!session_.people()[move_history.seat_at(step)]) ++step;
  move_history.resign(move_history.seat_at(step));
  is_paused_ = draw_offered_ = false;
  session_.changed();
  session_.show();
}

}  // namespace yueqi::play

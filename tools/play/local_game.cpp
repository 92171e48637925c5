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
#include "tools/play/seat_lists.h"
#include "tools/play/turns.h"
#include "vault/notation/glyphs.h"
#include "vault/records/record_rules.h"

namespace yueqi::play {
namespace {

// Without `people`, those of the saved game, or else the side to move.
Seating seating_for(const Record& game, std::string_view people, int level) {
  const MoveHistory move_history(game);
  const Referee& referee = move_history.referee();
  std::vector<bool> seats(referee.seat_count());
  seats[referee.seat_to_move()] = true;
  if (people.empty()) people = game.tag(people_tag);
  return with_people(saved_seating(game, referee, level), people.empty() ? seats : parse_people(people, referee));
}

}  // namespace

Seating LocalGame::first_seating(const Options& options, const Record& game) {
  const MoveHistory move_history(game);
  const Referee& referee = move_history.referee();
  Seating seating = seating_for(game, options.people, usual_level);
  if (options.people.empty() && game.tag(people_tag).empty() && !options.names.empty())
    seating = with_people(seating, people_named(options.names, referee));
  set_levels(seating, options.levels, referee);
  set_names(seating, options.names, referee);
  return seating;
}

LocalGame::LocalGame(GameSession& session, const Options& options, const FoundGame& found)
    : session_(session), options_(options), thinker_(options.search, options.seed) {
  add_game_commands();
  add_history_commands();
  add_editor_commands();
  add_variation_commands();
  begin(found, first_seating(options, found.record));
  let_engine_move();
}

void LocalGame::begin(FoundGame found, Seating seating) {
  Record& game = found.record;
  vault::override_rules(game.rules, options_.repetition, options_.no_capture_ply_limit);
  session_.open(found);
  session_.seat(std::move(seating));
  session_.face_person();
  thinker_.begin_game();
  editor_.reset();
  is_paused_ = is_over(game);
  draw_offered_ = false;
  if (found.name.empty() && game.size() == 1) session_.changed();
  if (!session_.screen().is_fixed()) session_.show_seats();
  session_.show();
}

void LocalGame::begin_loaded(const FoundGame& found, std::string_view people) {
  begin(found, seating_for(found.record, people, common_level(session_.seating())));
}

// In a new game with other seats, the people's names go to the people in turn.
void LocalGame::begin_with_others(const FoundGame& found, std::string_view people) {
  const Seating& old = session_.seating();
  Seating seating = seating_for(found.record, people, common_level(old));
  auto person = old.begin();
  for (Occupant& occupant : seating) {
    person = std::find_if(person, old.end(), [](const Occupant& one) { return one.is_here(); });
    if (occupant.is_here() && person != old.end()) occupant.name = (person++)->name;
  }
  begin(found, std::move(seating));
}

// People keep their seats and teams if the new game has the same seats, and a game without the engine stays so.
void LocalGame::begin_afresh(const Variant& variant, const PositionText& position) {
  FoundGame found{Record(variant, position, session_.move_history().rules())};
  const MoveHistory move_history(found.record);
  const Referee& old = session_.move_history().referee();
  const std::vector<bool> all(old.seat_count(), true);
  const bool same_seats = move_history.referee().seat_count() == old.seat_count() &&
                          people_text(all, move_history.referee()) == people_text(all, old);
  if (same_seats) {
    Seating seating = session_.seating();
    withdraw_resignations(seating, 0);
    begin(found, std::move(seating));
  } else {
    found.record.rules.teams = {};
    begin_with_others(found, session_.people() == all ? "all" : "");
  }
  if (!position.moves.empty()) session_.changed();
}

// A lone person takes the odds, unless the seats are named.
void LocalGame::begin_at_odds(std::string_view argument) {
  const std::string text = vault::folded(argument);
  const std::vector<std::string_view> words = split_words(text);
  if (words.empty() || words.size() > 2) fail("name one handicap, and then perhaps who people play");
  const bool only_people = std::ranges::count(session_.people(), false) == 0;
  const FoundGame found{Record({}, {handicap_fen(words[0]), {}}, session_.move_history().rules())};
  begin_with_others(found, words.size() == 2 ? words[1] : only_people ? "all" : "black");
}

std::string LocalGame::prompt() const {
  return editor_ ? tr("edit> ") : session_.is_in_variation() ? tr("variation> ") : "> ";
}

void LocalGame::reseat(Seating seating) {
  session_.seat(std::move(seating));
  session_.changed();
  session_.show_seats();
}

// That of the next person to move.
int LocalGame::own_seat() const {
  const MoveHistory& move_history = session_.move_history();
  for (int ahead = 0; ahead < move_history.referee().seat_count(); ++ahead) {
    const int seat = move_history.seat_at(move_history.step() + ahead);
    if (session_.seating()[seat].is_here() && !has_left(move_history, session_.seating(), seat)) return seat;
  }
  fail("no person has a seat");
}

std::string LocalGame::engine_move() {
  const MoveHistory& move_history = session_.move_history();
  return thinker_.think(move_history, session_.seating()[move_history.referee().seat_to_move()].level).moves.front();
}

void LocalGame::let_engine_move() {
  while (!editor_ && !session_.is_in_variation() && !is_paused_ && !has_quit_ &&
         !session_.move_history().standing().over) {
    const std::optional<std::string> forced = forced_move(session_.move_history(), session_.seating());
    if (!forced && session_.person_to_move()) return;
    const std::string move = forced ? *forced : engine_move();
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
    session_.seat({session_.seating()[1], session_.seating()[0]});
    session_.show_seats();
  }
  is_paused_ = draw_offered_ = false;
  session_.play(*move);
}

bool LocalGame::is_persons_choice(int step) const {
  const MoveHistory& move_history = session_.move_history();
  return session_.people()[move_history.seat_at(step)] && was_chosen(move_history, session_.seating(), step);
}

void LocalGame::undo() {
  MoveHistory& move_history = session_.move_history();
  const bool has_people = std::ranges::count(session_.people(), true) > 0;
  int step = move_history.step() - 1;
  while (has_people && step >= 0 && !is_persons_choice(step)) --step;
  // The last thing done was to resign or to agree a draw.
  if (move_history.standing().over && !move_history.referee().verdict().over && !is_paused_) step = move_history.step();
  Seating seating = session_.seating();
  for (const Occupant& occupant : seating) {
    if (occupant.resigned_at <= move_history.step()) step = std::max(step, occupant.resigned_at.value_or(step));
  }
  if (step < 0) fail("there is no move to take back");
  move_history.take_back_to(step);
  withdraw_resignations(seating, step);
  session_.seat(std::move(seating));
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
  session_.drop_man();
  if (session_.is_in_variation()) return session_.show();
  is_paused_ = true;
  draw_offered_ = false;
  session_.show(true);
  if (!session_.person_to_move() && !session_.move_history().standing().over)
    session_.say(sentence("Enter a move to play on from here, or `go` for the engine's."));
}

void LocalGame::hint() {
  check_game_goes_on();
  const Line line = thinker_.think(session_.move_history(), Settings::full_strength);
  const std::string move = session_.move_text(line.moves.front());
  session_.say(line.depth > 0 ? sentence("Hint: {}, score {}", move, terminal::score_sentence(line.score))
                              : sentence("Hint: {}", move));
  if (!line.chances.empty())
    session_.say(terminal::chances_text(terminal::parties_of(session_.move_history().referee()), line.chances));
}

void LocalGame::swap_sides() {
  Seating seating = session_.seating();
  withdraw_resignations(seating, 0);
  std::rotate(seating.begin(), seating.end() - 1, seating.end());
  reseat(std::move(seating));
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
  const int score = thinker_.think(session_.move_history(), Settings::full_strength).score.value;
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

void LocalGame::resign(std::string_view seat_word) {
  check_game_goes_on();
  MoveHistory& move_history = session_.move_history();
  const int seat = seat_word.empty() ? own_seat() : parse_seat(seat_word, move_history.referee());
  Seating seating = session_.seating();
  const Sentence news = resign_seat(move_history, seating, seat);
  // It may be played from an earlier step.
  if (seating[seat].is_out_at(move_history.step())) move_history.take_back_to(move_history.step());
  session_.seat(std::move(seating));
  is_paused_ = draw_offered_ = false;
  session_.changed();
  if (!news.empty()) session_.say(news, terminal::ink::warning);
  if (session_.person_to_move() || move_history.standing().over) session_.show();
}

}  // namespace yueqi::play

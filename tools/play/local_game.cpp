// Turns and the engine. local_commands.cpp has the words that reach them.
#include "tools/play/local_game.h"

#include <algorithm>
#include <utility>

#include "engine/base/error.h"
#include "engine/base/files.h"
#include "engine/base/text.h"
#include "tools/console/console.h"
#include "tools/play/seats.h"

namespace yueqi::play {
namespace {

using namespace terminal;

constexpr Milliseconds usual_time{1000};

}  // namespace

LocalGame::LocalGame(GameSession& desk, const Options& options, const FoundGame& found)
    : desk_(desk), options_(options) {
  add_game_commands();
  add_history_commands();
  add_editor_commands();
  begin(found, options.people, options.level);
  let_engine_move();
}

void LocalGame::begin(const FoundGame& found, std::string_view people, std::optional<int> level) {
  const MoveHistory sheet(found.game);
  std::vector<bool> seats(sheet.referee().seat_count());
  seats[sheet.referee().seat_to_move()] = true;
  if (people.empty()) people = found.game.people;
  if (!people.empty()) seats = parse_people(people, sheet.referee());

  desk_.open(found.game, found.name);
  level_ = level.value_or(found.game.level.value_or(level_));
  desk_.seat(std::move(seats), level_);
  desk_.face_person();
  player_.reset();
  editor_.reset();
  is_paused_ = found.game.is_over();
  draw_offered_ = false;
  if (found.name.empty() && found.game.game.moves.empty()) desk_.changed();
  announce_seats();
  desk_.show();
}

// People keep their seats if the new game has the same ones, and a game without the engine stays so.
void LocalGame::begin_afresh(const Variant& variant, const PositionText& position) {
  const FoundGame found{{variant, position}};
  const MoveHistory sheet(found.game);
  const Referee& old = desk_.sheet().referee();
  const std::vector<bool> all(old.seat_count(), true);
  const bool same_seats =
      sheet.referee().seat_count() == old.seat_count() && people_text(all, sheet.referee()) == people_text(all, old);
  begin(found, desk_.people() == all ? "all" : same_seats ? people_text(desk_.people(), old) : "", level_);
  if (!position.moves.empty()) desk_.changed();
}

void LocalGame::announce_seats() const {
  const Referee& referee = desk_.sheet().referee();
  std::vector<std::string> seats;
  seats.reserve(referee.seat_count());
  for (int seat = 0; seat < referee.seat_count(); ++seat) {
    seats.push_back(
        formatted("{}: {}", referee.seat_name(seat), desk_.people()[seat] ? "you" : formatted("level {}", level_)));
  }
  desk_.say(join(seats, ".  ") + '.');
}

void LocalGame::reseat(std::vector<bool> people) {
  desk_.seat(std::move(people), level_);
  desk_.changed();
  announce_seats();
}

Line LocalGame::think(int level) {
  Settings settings = options_.effort.settings();
  settings.use_vault = true;
  settings.skill_level = level;
  settings.seed = options_.seed;
  if (player_) {
    player_->configure(settings);
  } else {
    player_ = make_player(desk_.sheet().variant(), settings);
  }
  return terminal::think(*player_, desk_.sheet().position(), options_.effort.limits(usual_time)).lines.at(0);
}

void LocalGame::let_engine_move() {
  while (!editor_ && !is_paused_ && !has_quit_ && !desk_.person_to_move() && !desk_.sheet().verdict().over) {
    const std::string move = think(level_).moves.front();
    if (interrupted()) return;
    desk_.play(move);
  }
}

void LocalGame::enter(std::string_view line) {
  line = trim(line);
  if (editor_) {
    if (!line.empty() && !editor_commands_.run(line)) fail("{} is no editor command; `help` lists them", quote(line));
  } else if (!commands_.run(line)) {
    enter_move(line);
  }
  let_engine_move();
}

// A game that was given up may be played on, once it is being looked through.
void LocalGame::check_game_goes_on() const {
  const MoveHistory& sheet = desk_.sheet();
  const Verdict verdict = is_paused_ ? sheet.referee().verdict() : sheet.verdict();
  if (verdict.over) fail("the game is over: {}; try `new` or `undo`", verdict.reason);
}

void LocalGame::enter_move(std::string_view line) {
  if (!line.empty()) check_game_goes_on();
  const std::optional<std::string> move = desk_.read_move(line);
  if (!move) return;
  // Whoever plays on from the engine's turn takes over its side.
  if (!desk_.person_to_move() && desk_.people().size() == 2 && desk_.people()[0] != desk_.people()[1]) {
    desk_.seat({desk_.people()[1], desk_.people()[0]}, level_);
    announce_seats();
  }
  is_paused_ = draw_offered_ = false;
  desk_.play(*move);
}

void LocalGame::undo() {
  MoveHistory& sheet = desk_.sheet();
  const bool has_people = std::ranges::count(desk_.people(), true) > 0;
  int step = sheet.step() - 1;
  while (has_people && step >= 0 && !desk_.people()[sheet.seat_at(step)]) --step;
  // The last thing done was to resign or to agree a draw.
  if (sheet.verdict().over && !sheet.referee().verdict().over && !is_paused_) step = sheet.step();
  if (step < 0) fail("there is no move to take back");
  sheet.take_back_to(step);
  is_paused_ = !has_people;
  draw_offered_ = false;
  desk_.changed();
  desk_.show();
}

void LocalGame::redo() {
  MoveHistory& sheet = desk_.sheet();
  if (sheet.step() == sheet.last_step()) fail("there is no move to redo");
  const bool has_people = std::ranges::count(desk_.people(), true) > 0;
  int step = sheet.step() + 1;
  while (has_people && step < sheet.last_step() && !desk_.people()[sheet.seat_at(step)]) ++step;
  sheet.go_to(step);
  draw_offered_ = false;
  desk_.changed();
  desk_.show();
}

void LocalGame::browse(int step) {
  if (step < 0 || step > desk_.sheet().last_step()) fail("the game {} here", step < 0 ? "starts" : "ends");
  desk_.protect_file();
  desk_.sheet().go_to(step);
  desk_.seat(desk_.people(), level_);
  is_paused_ = true;
  draw_offered_ = false;
  desk_.show(true);
  if (!desk_.person_to_move() && !desk_.sheet().verdict().over)
    desk_.say("Enter a move to play on from here, or `go` for the engine's.");
}

void LocalGame::hint() {
  check_game_goes_on();
  const Line line = think(Settings::full_strength);
  desk_.say(formatted("Hint: {}{}", desk_.move_text(line.moves.front()),
                      line.depth > 0 ? ", score " + score_text(line.score) : ""));
}

void LocalGame::swap_sides() {
  std::vector<bool> people = desk_.people();
  people.insert(people.begin(), people.back());
  people.pop_back();
  reseat(std::move(people));
  desk_.face_person();
  is_paused_ = is_paused_ && desk_.sheet().verdict().over;
  desk_.show();
}

void LocalGame::offer_draw() {
  check_game_goes_on();
  const Referee& referee = desk_.sheet().referee();
  if (referee.seat_count() != 2) fail("a draw needs a game of two");
  if (desk_.people()[0] && desk_.people()[1]) {
    draw_offered_ = true;
    return desk_.say("A draw is offered: `accept` or `decline`.");
  }
  // The engine plays out a level opening, but not a level ending.
  const int score = think(Settings::full_strength).score.value;
  const int own_score = desk_.person_to_move() ? -score : score;
  draw_offered_ = true;
  answer_draw(own_score <= (desk_.sheet().step() >= 40 ? 25 : -150));
}

void LocalGame::answer_draw(bool accepted) {
  if (!std::exchange(draw_offered_, false)) fail("nothing has been offered");
  if (!accepted) return desk_.say("The draw is declined.");
  desk_.sheet().end(std::nullopt, "draw agreed");
  is_paused_ = false;
  desk_.changed();
  desk_.show();
}

void LocalGame::resign() {
  check_game_goes_on();
  MoveHistory& sheet = desk_.sheet();
  if (std::ranges::count(desk_.people(), true) == 0) fail("no person has a seat");
  int step = sheet.step();
  while (!desk_.people()[sheet.seat_at(step)]) ++step;
  sheet.resign(sheet.seat_at(step));
  is_paused_ = draw_offered_ = false;
  desk_.changed();
  desk_.show();
}

}  // namespace yueqi::play

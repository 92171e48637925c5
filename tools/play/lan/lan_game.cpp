#include "tools/play/lan/lan_game.h"

#include <utility>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "tools/console/language.h"
#include "tools/console/printable.h"
#include "tools/play/turns.h"

namespace yueqi::play {

namespace ink = terminal::ink;

LanGame::LanGame(GameSession& session, Sender send, bool is_host)
    : session_(session), send_(std::move(send)), is_host_(is_host), has_game_(is_host) {
  add_commands();
}

void LanGame::add_commands() {
  const auto add_request = [this](std::string_view usage, const Sentence& help) {
    commands_.add(usage, help, [this, usage](std::string_view argument) { ask(verb_and_rest(usage).first, argument); });
  };
  commands_.add("undo", sentence("ask to take back your last move"), [this] { ask("offer", "undo"); });
  commands_.add("draw", sentence("offer a draw"), [this] { ask("offer", "draw"); });
  commands_.add("new", sentence("ask for a new game, in which two players swap sides"),
                [this] { ask("offer", "new"); });
  commands_.add("accept|yes", sentence("agree to what another player asks"), [this] { answer("accept"); });
  commands_.add("decline|no", sentence("refuse it"), [this] { answer("decline"); });
  add_request("resign [SEAT]", sentence("give up; any others play on"));
  add_request("name [SEAT] NAME", sentence("name a player"));
  if (is_host_) {
    add_request("level [SEAT] N", sentence("set the engine's level, 0 to 20, or one seat's"));
    add_request("start", sentence("let the engine play for those who are away, until they join"));
    gathering_commands_.add("start", {}, [] {});
  }
  commands_.add("wait", sentence("read no further input until it is your turn"), [this] { wants_to_wait_ = true; });
  commands_.add("fen", sentence("show the position's FEN"),
                [this] { session_.say(session_.move_history().referee().fen()); });
  session_.add_commands(commands_);
  commands_.add("help|?", sentence("this list"), [this] { session_.show_help(commands_); });
  commands_.add("quit|exit", sentence("leave; the game is saved after every move"), [this] { leave(); });
  gathering_commands_.add("quit|exit", {}, [] {});
}

bool LanGame::is_waiting() const {
  if (!wants_to_wait_) return false;
  if (view_.offer != 0) return view_.awaits_others;
  return !session_.person_to_move() && !session_.move_history().standing().over;
}

void LanGame::leave() {
  if (!std::exchange(has_ended_, true)) send_("bye");
}

void LanGame::ask(std::string_view verb, std::string_view argument) {
  constexpr std::size_t longest_argument = 1000;
  if (argument.size() > longest_argument) fail("the line is longer than {} bytes", longest_argument);
  awaits_answer_ = true;
  send_(formatted("{} {}", verb, printable(argument)));
}

void LanGame::answer(std::string_view verb) {
  if (view_.offer == 0) fail("nothing has been offered");
  ask(verb, std::to_string(view_.offer));
}

void LanGame::enter(std::string_view line) {
  wants_to_wait_ = false;
  if (!commands_.run(line)) enter_move(trim(line));
}

void LanGame::enter_move(std::string_view line) {
  const MoveHistory& move_history = session_.move_history();
  if (!line.empty()) {
    const Standing standing = move_history.standing();
    if (!has_started()) fail("the game starts when everybody is here");
    if (standing.over) fail("the game is over: {}; `new` asks for another", standing.ruling);
    if (!session_.person_to_move()) fail("it is not your turn; `help` lists the commands");
  }
  if (const std::optional<std::string> move = session_.read_move(line))
    ask("move", formatted("{} {}", move_history.step() + 1, *move));
}

void LanGame::receive(std::string_view message) {
  const auto [verb, rest] = verb_and_rest(message);
  if (verb == "bye") {
    has_ended_ = true;
    session_.say(view_.seating.size() == 2 ? sentence("The other player has left.") : sentence("The host has left."),
                 ink::warning);
  } else if (verb == "note") {
    session_.say(rest, ink::warning);
  } else if (verb == "error") {
    session_.say(sentence("Error: {}", rest), ink::bad);
  } else if (verb == "done") {
    awaits_answer_ = false;
  } else if (verb == "game") {
    session_.open({parse_game_message(rest)});
    has_game_ = true;
    is_seated_ = false;
  } else if (verb == "table" && has_game_) {
    receive_table(parse_table_message(rest, session_.move_history().referee().seat_count()));
  } else if (!has_game_ || !receive_change(verb, rest)) {
    fail("{} is no message of this game", quote(message));
  }
}

bool LanGame::receive_change(std::string_view verb, std::string_view rest) {
  MoveHistory& move_history = session_.move_history();
  const std::vector<std::string_view> words = split_words(rest);
  if (verb == "move" && words.size() == 2) {
    if (move_history.standing().over || parse_integer(words[0]) != move_history.step() + 1)
      fail("the move {} is out of turn", quote(words[1]));
    session_.play(move_history.referee().clone()->play(words[1]));
    return true;
  }
  const auto seat = [&](std::size_t at) {
    return parse_in_range(words[at], 0, move_history.referee().seat_count() - 1, marked("the seat"));
  };
  if (verb == "undo") {
    move_history.take_back_to(parse_in_range(rest, 0, move_history.step(), marked("the step")));
  } else if (verb == "drawn") {
    move_history.end(std::nullopt, sentence("draw agreed"));
  } else if (verb == "resigned" && !words.empty()) {
    move_history.resign(seat(0), words.size() > 1 ? std::optional(seat(1)) : std::nullopt);
  } else {
    return false;
  }
  session_.changed();
  has_changed_ = true;
  return true;
}

void LanGame::receive_table(TableView view) {
  const bool starts = view.has_started && !(is_seated_ && view_.has_started);
  const bool is_reseated = view.seating != session_.seating();
  view_ = std::move(view);
  session_.seat(view_.seating);
  if (!std::exchange(is_seated_, true)) {
    session_.face_person();
    for (int seat = 0; seat < std::ssize(view_.seating); ++seat) {
      if (view_.seating[seat].is_here())
        session_.say(sentence("You play {}.", seat_title(session_.move_history().referee().seat_name(seat))));
    }
  }
  const std::string waiting = for_output(plural(missing_players(session_.move_history(), view_.seating),
                                                "Waiting for {} more player.", "Waiting for {} more players."));
  session_.set_status(has_started() ? "" : waiting);
  if (!has_started() && is_reseated && !session_.screen().is_fixed()) session_.say(waiting);
  if (starts || (has_started() && is_reseated)) session_.save();
  if (std::exchange(has_changed_, false) || starts || session_.screen().is_fixed())
    session_.show(has_started() && session_.person_to_move());
}

}  // namespace yueqi::play

#include "tools/play/lan/lan_game.h"

#include <ostream>
#include <utility>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "tools/display/rules_tag.h"

namespace yueqi::play {

namespace ink = terminal::ink;

LanGame::LanGame(GameSession& session, Sender send) : session_(session), send_(std::move(send)) { add_commands(); }

void LanGame::add_commands() {
  commands_.add("undo", sentence("ask to take back your last move"), [this] { offer("undo"); });
  commands_.add("draw", sentence("offer a draw"), [this] { offer("draw"); });
  commands_.add("new", sentence("ask for a new game, with sides swapped"), [this] { offer("new"); });
  commands_.add("accept|yes", sentence("agree to what the other player asks"), [this] { answer(true); });
  commands_.add("decline|no", sentence("refuse it"), [this] { answer(false); });
  commands_.add("resign", sentence("give up"), [this] { resign(); });
  commands_.add("wait", sentence("read no further input until it is your turn"), [this] { wants_to_wait_ = true; });
  commands_.add("fen", sentence("show the position's FEN"),
                [this] { session_.say(session_.move_history().referee().fen()); });
  session_.add_commands(commands_);
  commands_.add("help|?", sentence("this list"), [this] { session_.show_help(commands_); });
  commands_.add("quit|exit", sentence("leave; the game is saved after every move"), [this] { leave(); });
}

void LanGame::start_as_host(int seat) {
  const PositionText position = session_.move_history().position();
  session_.move_history().take_back_to(
      session_.move_history().step());  // a result that the rules did not give is set aside
  const Variant& variant = session_.move_history().variant();
  const RuleSettings& rules = session_.move_history().rules();
  const std::string options = rules_tag_value(variant, rules);
  std::string message = formatted("game {}|{}|{}|{}", variant.text(), 1 - seat, position.fen, join(position.moves));
  if (is_unusual(variant, rules.repetition) || !options.empty())
    message += formatted("|{}", names_of(rules.repetition).flag);
  send_(options.empty() ? message : message + '|' + options);
  take_seat(seat);
}

void LanGame::take_seat(int seat) {
  seat_ = seat;
  has_started_ = true;
  session_.seat({seat == 0, seat == 1}, std::nullopt);
  session_.face_person();
  session_.changed();
  session_.say(sentence("You play {}.", seat_title(session_.move_history().referee().seat_name(seat))));
  session_.show();
}

std::string LanGame::state() const {
  return formatted("{}{}", session_.move_history().step(), session_.move_history().standing().over ? "#" : "");
}

bool LanGame::is_waiting() const {
  const bool peers_turn = !session_.person_to_move() && !session_.move_history().standing().over;
  return wants_to_wait_ && peer_offer_.empty() && (peers_turn || !own_offer_.empty());
}

void LanGame::leave() {
  if (!std::exchange(has_ended_, true)) send_("bye");
}

void LanGame::check_game_goes_on() const {
  const Standing standing = session_.move_history().standing();
  if (standing.over) fail("the game is over: {}; `new` asks for another", standing.ruling);
}

// The step before the seat's last move.
std::optional<int> LanGame::undo_step(int seat) const {
  const MoveHistory& move_history = session_.move_history();
  const int step = move_history.step() - (move_history.seat_at(move_history.step()) == seat ? 2 : 1);
  return step >= 0 ? std::optional(step) : std::nullopt;
}

void LanGame::enter(std::string_view line) {
  wants_to_wait_ = false;
  if (!commands_.run(line)) enter_move(trim(line));
}

void LanGame::enter_move(std::string_view line) {
  if (!line.empty()) {
    check_game_goes_on();
    if (!session_.person_to_move()) fail("it is not your turn; `help` lists the commands");
    if (!own_offer_.empty()) fail("wait for the answer to your offer");
  }
  const std::optional<std::string> move = session_.read_move(line);
  if (!move) return;
  if (!peer_offer_.empty()) answer(false);
  session_.play(*move);
  send_(formatted("move {} {}", session_.move_history().step(), *move));
}

void LanGame::offer(const std::string& kind) {
  if (peer_offer_ == kind && kind != "undo") return answer(true);
  if (!peer_offer_.empty()) fail("first `accept` or `decline` what the other player asks");
  if (!own_offer_.empty()) fail("wait for the answer to your offer");
  if (kind == "draw") check_game_goes_on();
  if (kind == "undo" && !undo_step(seat_)) fail("you have no move to take back");
  own_offer_ = kind;
  resigned_after_offer_ = false;
  send_(formatted("offer {} {}", kind, state()));
  session_.say(sentence("Waiting for the other player's answer."));
}

void LanGame::answer(bool accepted) {
  if (peer_offer_.empty()) fail("nothing has been offered");
  const std::string kind = std::exchange(peer_offer_, {});
  send_(accepted ? "accept" : "decline");
  session_.say(accepted ? sentence("You accepted.") : sentence("You declined."));
  if (accepted) carry_out(kind, 1 - seat_);
}

void LanGame::resign() {
  check_game_goes_on();
  if (!peer_offer_.empty()) answer(false);
  has_resigned_ = resigned_after_offer_ = true;
  send_("resign");
  give_up(seat_);
}

void LanGame::carry_out(const std::string& kind, int asker) {
  MoveHistory& move_history = session_.move_history();
  has_resigned_ = false;
  if (kind == "new") {
    const std::string fen = traits_of(move_history.variant()).fen_sets_seats ? move_history.whole_line().fen : "";
    session_.open({Record(move_history.variant(), {fen, {}}, move_history.rules())});
    return take_seat(1 - seat_);
  }
  if (kind == "draw") move_history.end(std::nullopt, sentence("draw agreed"));
  if (kind == "undo") move_history.take_back_to(undo_step(asker).value_or(0));
  session_.changed();
  session_.show();
}

void LanGame::receive(std::string_view message) {
  const std::vector<std::string_view> words = split_words(message);
  const auto is = [&](std::string_view word, std::size_t count) { return words.size() == count && words[0] == word; };
  if (is("bye", 1)) {
    has_ended_ = true;
    return session_.say(sentence("The other player has left."), ink::warning);
  }
  if (!has_started_ && message.starts_with("game ")) return receive_game(message.substr(5));
  if (has_started_) {
    if (is("move", 3)) return receive_move(words[1], words[2]);
    if (is("offer", 3)) return receive_offer(std::string(words[1]), words[2]);
    if (is("accept", 1) || is("decline", 1)) return receive_answer(words[0] == "accept");
    if (is("resign", 1)) return receive_resignation();
  }
  fail("{} is no message of this game", quote(message));
}

void LanGame::receive_game(std::string_view text) {
  const std::vector<std::string_view> fields = split(text, '|');
  if (fields.size() < 4 || fields.size() > 6) fail("{} is no game", quote(text));
  const int seat = parse_in_range(fields[1], 0, 1, marked("the seat"));
  const std::vector<std::string_view> moves = split_words(fields[3]);
  if (std::ssize(moves) > vault::Record::max_plies) fail("the game has more than {} moves", vault::Record::max_plies);
  const Variant variant = parse_variant(fields[0]);
  const PositionText sent{std::string(fields[2]), {moves.begin(), moves.end()}};
  RuleSettings rules = vault::parse_rules_tag(fields.size() > 5 ? fields[5] : "");
  if (fields.size() > 4) rules.repetition = vault::parse_repetition_rule(fields[4]);
  vault::settle_written_limit(rules);
  const Record game(variant, play_line(*make_referee(variant, rules), sent), rules);
  if (game.seat_count() != 2) fail("the game is not for two");
  session_.open({game});
  take_seat(seat);
}

void LanGame::receive_move(std::string_view step, std::string_view move) {
  const MoveHistory& move_history = session_.move_history();
  const bool is_over = has_resigned_ ? move_history.referee().verdict().over : move_history.standing().over;
  if (session_.person_to_move() || is_over || !peer_offer_.empty() || parse_integer(step) != move_history.step() + 1) {
    fail("the move {} is out of turn", quote(move));
  }
  session_.play(move_history.referee().clone()->play(move));
  // It crossed this end's resignation, which the peer will count from after the move.
  if (has_resigned_ && !move_history.standing().over) give_up(seat_);
}

void LanGame::receive_offer(const std::string& kind, std::string_view state) {
  const char* wish = kind == "undo"   ? marked("The other player asks to take back a move: `accept` or `decline`.")
                     : kind == "draw" ? marked("The other player offers a draw: `accept` or `decline`.")
                     : kind == "new"  ? marked("The other player asks for a new game: `accept` or `decline`.")
                                      : nullptr;
  if (wish == nullptr || !peer_offer_.empty()) fail("the offer {} is out of order", quote(kind));
  const bool is_possible =
      kind == "undo" ? undo_step(1 - seat_).has_value() : kind == "new" || !session_.move_history().standing().over;
  if (state != this->state() || !own_offer_.empty() || !is_possible) return send_("decline");
  peer_offer_ = kind;
  session_.say(looked_up(wish), ink::warning);
}

void LanGame::receive_answer(bool accepted) {
  if (own_offer_.empty()) fail("there is no offer to answer");
  const std::string kind = std::exchange(own_offer_, {});
  session_.say(accepted ? sentence("The other player accepted.") : sentence("The other player declined."),
               ink::warning);
  if (!accepted) return;
  carry_out(kind, seat_);
  // The peer gets the resignation only after it has done the same.
  has_resigned_ = resigned_after_offer_ && !session_.move_history().standing().over;
  if (has_resigned_) give_up(seat_);
}

void LanGame::receive_resignation() {
  if (!peer_offer_.empty()) answer(false);
  if (!session_.move_history().standing().over) {
    give_up(1 - seat_);
  } else if (has_resigned_ && !session_.move_history().referee().verdict().over) {
    session_.move_history().end(std::nullopt, sentence("both players resign"));
    session_.changed();
    session_.show();
  }
}

void LanGame::give_up(int seat) {
  session_.move_history().resign(seat);
  session_.changed();
  session_.show();
}

}  // namespace yueqi::play

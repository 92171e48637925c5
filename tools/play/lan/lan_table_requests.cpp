#include <algorithm>
#include <utility>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "tools/console/printable.h"
#include "tools/play/lan/lan_table.h"
#include "tools/play/seat_lists.h"
#include "tools/play/turns.h"

namespace yueqi::play {

void LanTable::receive(int end, std::string_view message) {
  const auto [verb, rest] = verb_and_rest(message);
  bool is_known = true;
  try {
    is_known = grant(end, verb, rest);
  } catch (const Error& error) {
    // It may only have crossed another's move.
    send_(end, "error " + printable(sentence_of(error).in(languages_.at(end))));
  }
  if (!is_known) fail("{} is no message of this game", quote(message));
  publish();
  send_(end, "done");
}

// False if that end has no such request. Throws Error to refuse one.
bool LanTable::grant(int end, std::string_view verb, std::string_view rest) {
  if (verb == "move") {
    move(end, rest);
  } else if (verb == "offer" && (rest == "undo" || rest == "draw" || rest == "new")) {
    offer(end, std::string(rest));
  } else if (verb == "accept" || verb == "decline") {
    if (!offer_ || parse_integer(rest) != offer_->number) fail("nothing has been offered");
    answer(end, verb == "accept");
  } else if (verb == "resign") {
    resign(end, rest);
  } else if (verb == "name") {
    name(end, rest);
  } else if (verb == "level" && end == host) {
    change_levels(seating_, rest, game_.referee());
  } else if (verb == "start" && end == host) {
    if (missing() == 0) fail("nobody is away");
    for (Occupant& occupant : seating_) {
      if (occupant.is_vacant()) occupant.kind = Occupant::Kind::replaced;
    }
    tell_others(-1, sentence("The engine plays for those who are away, until they join."));
  } else {
    return false;
  }
  return true;
}

void LanTable::check_game_goes_on() const {
  const Standing standing = game_.standing();
  if (!has_started_) fail("the game starts when everybody is here");
  if (standing.over) fail("the game is over: {}; `new` asks for another", standing.ruling);
}

// The host also acts for the engine, and for those who are away.
void LanTable::check_may_act_for(int end, int seat) const {
  if (holds(end, seat) || (end == host && seating_[seat].kind != Occupant::Kind::remote)) return;
  fail("that seat is taken by {}", seat_label(seating_, seat, game_.referee()));
}

void LanTable::move(int end, std::string_view request) {
  const auto [step, written] = verb_and_rest(request);
  const int seat = game_.referee().seat_to_move();
  check_game_goes_on();
  if (!holds(end, seat) || has_left(game_, seating_, seat) || parse_integer(step) != game_.step() + 1)
    fail("it is not your turn; `help` lists the commands");
  if (offer_ && offer_->asker == end) fail("wait for the answer to your offer");
  const std::string move = game_.referee().clone()->play(written);
  if (offer_) answer(end, false);
  play(move);
}

void LanTable::resign(int end, std::string_view seat_word) {
  check_game_goes_on();
  const int seat = seat_word.empty() ? own_seat(end) : parse_seat(seat_word, game_.referee());
  check_may_act_for(end, seat);
  const Sentence news = resign_seat(game_, seating_, seat);
  if (offer_) answer(end, false);
  if (!news.empty()) tell_others(-1, news);
  const Standing standing = game_.standing();
  if (!standing.over) return;
  ending_ = formatted("resigned {} {}", seat, standing.winner ? std::to_string(*standing.winner) : "");
  broadcast(ending_);
}

void LanTable::name(int end, std::string_view argument) {
  const bool has_seat = end != host || std::ranges::any_of(seating_, &Occupant::is_here);
  Seating named = seating_;
  rename(named, argument, has_seat ? own_seat(end) : 0, game_.referee());
  for (int seat = 0; seat < std::ssize(named); ++seat) {
    if (named[seat] != seating_[seat]) check_may_act_for(end, seat);
  }
  seating_ = std::move(named);
}

// The step before that end's last move.
std::optional<int> LanTable::undo_step(int end) const {
  for (int step = game_.step() - 1; step >= 0; --step) {
    if (holds(end, game_.seat_at(step)) && was_chosen(game_, seating_, step)) return step;
  }
  return std::nullopt;
}

void LanTable::offer(int end, const std::string& kind) {
  if (offer_ && offer_->unanswered.contains(end)) {
    if (offer_->kind == kind && kind != "undo") return answer(end, true);
    fail("first `accept` or `decline` what the other player asks");
  }
  if (offer_) fail("wait for the answer to your offer");
  if (missing() > 0) fail("that needs everybody's consent, and somebody is away");
  if (kind == "undo" && !undo_step(end)) fail("you have no move to take back");
  Offer made{++offers_made_, kind, end};
  for (int seat = 0; seat < std::ssize(seating_); ++seat) {
    const bool has_a_say = kind == "new" || !has_left(game_, seating_, seat);
    if (holds(ends_[seat], seat) && ends_[seat] != end && has_a_say) made.unanswered.insert(ends_[seat]);
  }
  if (kind == "draw") {
    check_game_goes_on();
    if (seating_.size() != 2 || made.unanswered.empty()) fail("a draw needs a game of two people");
  }
  offer_ = std::move(made);
  if (offer_->unanswered.empty()) return carry_out();
  const Sentence asker = title_of(end);
  const Sentence wish = kind == "undo"   ? sentence("{} asks to take back a move: `accept` or `decline`.", asker)
                        : kind == "draw" ? sentence("{} offers a draw: `accept` or `decline`.", asker)
                                         : sentence("{} asks for a new game: `accept` or `decline`.", asker);
  for (const int other : offer_->unanswered) tell(other, wish);
  tell(end, offer_->unanswered.size() == 1 ? sentence("Waiting for the other player's answer.")
                                           : sentence("Waiting for the other players' answers."));
}

// The asker may decline too, and so withdraw it.
void LanTable::answer(int end, bool accepted) {
  if (accepted && offer_->unanswered.erase(end) == 0) fail("the others have yet to answer");
  tell(end, accepted ? sentence("You accepted.") : sentence("You declined."));
  tell_others(end, accepted ? sentence("{} accepted.", title_of(end)) : sentence("{} declined.", title_of(end)));
  if (!accepted) offer_.reset();
  if (accepted && offer_->unanswered.empty()) carry_out();
}

void LanTable::carry_out() {
  const Offer agreed = *std::exchange(offer_, std::nullopt);
  ++revision_;
  if (agreed.kind == "new") return begin_new_game();
  if (agreed.kind == "draw") {
    game_.end(std::nullopt, sentence("draw agreed"));
    return broadcast(ending_ = "drawn");
  }
  const int step = undo_step(agreed.asker).value_or(0);
  game_.take_back_to(step);
  withdraw_resignations(seating_, step);
  broadcast(formatted("undo {}", step));
}

void LanTable::begin_new_game() {
  const std::string fen = traits_of(game_.variant()).fen_sets_seats ? game_.whole_line().fen : "";
  game_ = MoveHistory(Record(game_.variant(), {fen, {}}, game_.rules()));
  withdraw_resignations(seating_, 0);
  if (seating_.size() == 2) {
    std::swap(seating_[0], seating_[1]);
    std::swap(ends_[0], ends_[1]);
  }
  broadcast(game_message(game_));
}

}  // namespace yueqi::play

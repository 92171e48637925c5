// Seats, and telling the ends. lan_table_requests.cpp has what they ask.
#include "tools/play/lan/lan_table.h"

#include <algorithm>
#include <utility>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "tools/console/printable.h"
#include "tools/display/wording.h"
#include "tools/play/turns.h"

namespace yueqi::play {

LanTable::LanTable(MoveHistory game, Seating seating, Language language, Sender send)
    : game_(std::move(game)),
      seating_(std::move(seating)),
      ends_(seating_.size(), host),
      languages_{{host, language}},
      send_(std::move(send)) {
  publish();
}

bool LanTable::holds(int end, int seat) const {
  return ends_[seat] == end && (seating_[seat].is_here() || seating_[seat].kind == Occupant::Kind::remote);
}

// Of several, the next that is to move.
int LanTable::own_seat(int end) const {
  std::optional<int> found;
  for (int ahead = static_cast<int>(seating_.size()) - 1; ahead >= 0; --ahead) {
    const int seat = game_.seat_at(game_.step() + ahead);
    if (holds(end, seat) && !(found && has_left(game_, seating_, seat))) found = seat;
  }
  if (!found) fail("you have no seat");
  return *found;
}

Sentence LanTable::title_of(int end) const {
  for (int seat = 0; seat < std::ssize(seating_); ++seat) {
    if (!holds(end, seat)) continue;
    const bool needs_label = seating_.size() > 2 || !seating_[seat].name.empty();
    return needs_label ? seat_label(seating_, seat, game_.referee()) : sentence("The other player");
  }
  return sentence("The host");
}

int LanTable::seat_for(const Caller& caller) const {
  const Referee& referee = game_.referee();
  if (!caller.side.empty()) {
    const int seat = parse_seat(caller.side, referee);
    if (!seating_[seat].is_vacant()) fail("that seat is taken by {}", seat_label(seating_, seat, referee));
    return seat;
  }
  bool is_name_taken = false;
  std::vector<int> unnamed;
  std::vector<int> named;
  std::vector<std::string> choices;
  for (int seat = 0; seat < std::ssize(seating_); ++seat) {
    const Occupant& occupant = seating_[seat];
    const bool is_own = !caller.name.empty() && lower_case(occupant.name) == lower_case(caller.name);
    if (is_own && occupant.is_vacant()) return seat;
    is_name_taken |= is_own;
    if (!occupant.is_vacant()) continue;
    if (!has_left(game_, seating_, seat)) (occupant.name.empty() ? unnamed : named).push_back(seat);
    choices.push_back("--side " + terminal::seat_word(referee.seat_name(seat)) +
                      (occupant.name.empty() ? "" : formatted(" ({})", occupant.name)));
  }
  if (is_name_taken) fail("{} is at the table already", caller.name);
  if (choices.empty()) fail("every seat is taken");
  // Once the game is on, a guess could give somebody another's men.
  if (!unnamed.empty() && !has_started_) return unnamed[0];
  if (unnamed.size() == 1 && (named.empty() || !caller.name.empty())) return unnamed[0];
  if (named.size() == 1 && unnamed.empty() && caller.name.empty()) return named[0];
  fail("say which seat is yours: {}", join(choices, ", "));
}

void LanTable::admit(int end, const Caller& caller) {
  const int seat = seat_for(caller);
  seating_[seat].kind = Occupant::Kind::remote;
  if (!caller.name.empty()) seating_[seat].name = caller.name;
  ends_[seat] = end;
  languages_[end] = caller.language;
  send_(end, game_message(game_));
  if (game_.standing().over && !game_.referee().verdict().over) send_(end, ending_);
  tell_others(end, sentence("{} has joined.", title_of(end)));
  publish();
}

void LanTable::dismiss(int end, const Sentence& cause) {
  const Sentence title = title_of(end);
  languages_.erase(end);
  for (int seat = 0; seat < std::ssize(seating_); ++seat) {
    if (holds(end, seat)) seating_[seat].kind = Occupant::Kind::away;
  }
  tell_others(end, cause.empty() ? sentence("{} has left.", title)
                                 : sentence("{} is cut off, and can join again: {}", title, cause));
  if (offer_ && (offer_->asker == end || offer_->unanswered.contains(end))) {
    offer_.reset();
    tell_others(end, sentence("The offer has lapsed."));
  }
  publish();
}

std::optional<int> LanTable::engine_level() const {
  const int seat = game_.referee().seat_to_move();
  if (!has_started_ || offer_ || !engine_plays(game_, seating_, seat) || game_.standing().over) return std::nullopt;
  return seating_[seat].level;
}

void LanTable::play_for_engine(const std::string& move) {
  play(move);
  publish();
}

void LanTable::play(const std::string& move) {
  const int step = game_.step() + 1;
  game_.play(move);
  broadcast(formatted("move {} {}", step, game_.whole_line().moves[step - 1]));
  while (game_.must_pass()) game_.play("pass");
  ++revision_;
}

void LanTable::tell(int end, const Sentence& text) const {
  send_(end, "note " + printable(text.in(languages_.at(end))));
}

void LanTable::tell_others(int end, const Sentence& text) const {
  for (const auto& [other, language] : languages_) {
    if (other != end) tell(other, text);
  }
}

void LanTable::broadcast(const std::string& message) const {
  for (const auto& [end, language] : languages_) send_(end, message);
}

// Every change ends here.
void LanTable::publish() {
  has_started_ = has_started_ || missing() == 0;
  const auto forced = [&] { return has_started_ ? forced_move(game_, seating_) : std::nullopt; };
  for (const auto& [end, language] : languages_) {
    TableView view{.has_started = has_started_, .seating = seating_};
    view.awaits_others = offer_ && !offer_->unanswered.contains(end);
    if (offer_) view.offer = offer_->number;
    for (int seat = 0; seat < std::ssize(seating_); ++seat) {
      if (holds(ends_[seat], seat))
        view.seating[seat].kind = ends_[seat] == end ? Occupant::Kind::here : Occupant::Kind::remote;
    }
    send_(end, table_message(view));
  }
  while (const std::optional<std::string> move = forced()) play(*move);
}

}  // namespace yueqi::play

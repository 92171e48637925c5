#pragma once

#include <deque>
#include <map>
#include <sstream>

#include "engine/base/text.h"
#include "tests/support/errors.h"
#include "tools/play/lan/lan_game.h"
#include "tools/play/lan/lan_table.h"

namespace yueqi::testing {

// A table and its ends, whose messages wait until they are delivered. The host has the first seat.
struct LanParty {
  struct End {
    explicit End(bool is_host)
        : game(
              session, [this](const std::string& text) { outbox.push_back(text); }, is_host) {}

    std::string summary() const {
      return join(session.move_history().position().moves) + ' ' + session.move_history().standing().result;
    }

    std::ostringstream out;
    play::GameSession session{play::History({}), {}, vault::Notation::iccs, out};
    std::deque<std::string> outbox;
    std::deque<std::string> inbox;
    play::LanGame game;
  };

  static play::Seating open_seats(int count) {
    play::Seating seating(count, {play::Occupant::Kind::away});
    seating[0] = {};
    return seating;
  }

  explicit LanParty(const vault::Record& game = vault::Record())
      : table(play::MoveHistory(game), open_seats(game.seat_count()), Language::english,
              [this](int end, const std::string& text) { (*this)[end].inbox.push_back(text); }) {
    (*this)[0].session.open({game});
    settle();
  }

  End& operator[](int end) { return ends.try_emplace(end, end == play::LanTable::host).first->second; }

  // Returns the new end's number.
  int join_as(const std::string& name = "", const std::string& side = "") {
    table.admit(++last_end, {Language::english, side, name});
    settle();
    return last_end;
  }
  void cut_off(int end) {
    ends.erase(end);
    table.dismiss(end, sentence("the connection was closed"));
  }

  void deliver_to_table(int end) {
    const std::string message = (*this)[end].outbox.front();
    (*this)[end].outbox.pop_front();
    table.receive(end, message);
  }
  void deliver_to(int end) {
    (*this)[end].game.receive((*this)[end].inbox.front());
    (*this)[end].inbox.pop_front();
  }
  void settle() {
    for (auto& [number, end] : ends) {
      while (!end.outbox.empty()) deliver_to_table(number);
    }
    for (auto& [number, end] : ends) {
      while (!end.inbox.empty()) deliver_to(number);
    }
  }

  // Returns what that end then prints, or its error.
  std::string enter(int end, std::string_view line) {
    (*this)[end].out.str("");
    const std::string error = error_of([&] { (*this)[end].game.enter(line); });
    settle();
    return error == "no error" ? (*this)[end].out.str() : error;
  }

  std::map<int, End> ends;
  int last_end = play::LanTable::host;
  play::LanTable table;
};

}  // namespace yueqi::testing

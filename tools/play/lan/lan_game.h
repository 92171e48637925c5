#pragma once

#include <functional>
#include <string>

#include "tools/play/game_session.h"
#include "tools/play/lan/messages.h"

namespace yueqi::play {

// One player's end of a game on a LAN, apart from how the messages travel. It passes on what is typed, and checks,
// shows and saves what the table tells it.
class LanGame {
 public:
  using Sender = std::function<void(const std::string&)>;

  // The host's session has the game already.
  LanGame(GameSession& session, Sender send, bool is_host);
  LanGame(const LanGame&) = delete;
  LanGame& operator=(const LanGame&) = delete;

  // A line from the keyboard, for an end that is ready. Throws Error, and the game goes on.
  void enter(std::string_view line);
  // A message from the table. Throws Error if it is junk or breaks the rules, and then the link is to be dropped.
  void receive(std::string_view message);

  // Whether it has a seat, and an answer to all that it asked.
  bool is_ready() const { return is_seated_ && !awaits_answer_ && !has_ended_; }
  bool has_started() const { return view_.has_started; }
  // Whether a script means the line for now, while the players gather, and not for the game.
  bool is_for_gathering(std::string_view line) const { return gathering_commands_.knows(line); }
  // Set by `wait`, for scripts: until it is this end's turn to move or answer.
  bool is_waiting() const;
  bool has_ended() const { return has_ended_; }
  void leave();

 private:
  void add_commands();
  void ask(std::string_view verb, std::string_view argument = {});
  void enter_move(std::string_view line);
  void answer(std::string_view verb);

  bool receive_change(std::string_view verb, std::string_view rest);
  void receive_table(TableView view);

  GameSession& session_;
  Sender send_;
  bool is_host_;
  bool has_game_;
  Commands commands_;
  Commands gathering_commands_;
  TableView view_;
  bool is_seated_ = false;    // in this game
  bool has_changed_ = false;  // other than by a move, since the board was shown
  bool awaits_answer_ = false;
  bool wants_to_wait_ = false;
  bool has_ended_ = false;
};

}  // namespace yueqi::play

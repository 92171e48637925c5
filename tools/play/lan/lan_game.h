#pragma once

#include <functional>
#include <optional>
#include <string>

#include "tools/play/game_session.h"

namespace yueqi::play {

// One end of a game between two people, apart from how the messages travel. Each message is one line:
//
//   game VARIANT|GUEST'S SEAT|FEN|MOVES[|RULE[|OPTIONS]]   from the host, once; the last two if they are not the usual
//   move STEP MOVE
//   offer undo|draw|new STATE                    answered by exactly one `accept` or `decline`
//   resign, bye
//
// Messages may cross. So that both ends still agree, the maker of an offer does not move until the answer comes, and
// an offer is declined at once if it crossed anything: it then finds another STATE, or an offer already out.
class LanGame {
 public:
  using Sender = std::function<void(const std::string&)>;

  LanGame(GameSession& session, Sender send);
  LanGame(const LanGame&) = delete;
  LanGame& operator=(const LanGame&) = delete;

  // The host calls this once the session has a game of two; the guest only receives.
  void start_as_host(int seat);
  bool has_started() const { return has_started_; }

  // A line from the keyboard. Throws Error, and the game goes on.
  void enter(std::string_view line);
  // A message from the peer. Throws Error if it is junk or breaks the rules, and then the link is to be dropped.
  void receive(std::string_view message);

  // Set by `wait`, for scripts: until it is this end's turn to move or answer.
  bool is_waiting() const;
  bool has_ended() const { return has_ended_; }
  void leave();

 private:
  void add_commands();
  void take_seat(int seat);
  std::string state() const;
  void check_game_goes_on() const;
  std::optional<int> undo_step(int seat) const;

  void enter_move(std::string_view line);
  void offer(const std::string& kind);
  void answer(bool accepted);
  void resign();
  void give_up(int seat);
  void carry_out(const std::string& kind, int asker);

  void receive_game(std::string_view text);
  void receive_move(std::string_view step, std::string_view move);
  void receive_offer(const std::string& kind, std::string_view state);
  void receive_answer(bool accepted);
  void receive_resignation();

  GameSession& session_;
  Sender send_;
  Commands commands_;
  int seat_ = 0;
  std::string own_offer_;
  std::string peer_offer_;
  bool has_resigned_ = false;
  bool resigned_after_offer_ = false;
  bool wants_to_wait_ = false;
  bool has_started_ = false;
  bool has_ended_ = false;
};

}  // namespace yueqi::play

#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "tools/play/lan/lobby.h"
#include "tools/play/lan/messages.h"
#include "tools/play/turns.h"

namespace yueqi::play {

// The host's part of a game on a LAN, apart from how the messages travel: it keeps the game and the seats, grants or
// refuses what the ends ask, and tells them all.
class LanTable {
 public:
  // Ends have numbers, and the host's own is this.
  static constexpr int host = 0;
  using Sender = std::function<void(int end, const std::string&)>;

  // The seats that are here are the host's, and those that are away wait for guests.
  LanTable(MoveHistory game, Seating seating, Language language, Sender send);

  // A caller's own seat if it has been here before, or else a free one. Throws Error saying why there is none.
  int seat_for(const Caller& caller) const;
  // For a caller who has a seat, and a number that is new.
  void admit(int end, const Caller& caller);
  // Its seat waits for it. There is no cause if it said goodbye.
  void dismiss(int end, const Sentence& cause);
  // Throws Error if the message is junk, and then the end is to be dismissed.
  void receive(int end, std::string_view message);

  const MoveHistory& game() const { return game_; }
  bool has_started() const { return has_started_; }
  int missing() const { return missing_players(game_, seating_); }
  // Set when the engine is to move.
  std::optional<int> engine_level() const;
  // Changes whenever the position does.
  int revision() const { return revision_; }
  void play_for_engine(const std::string& move);

 private:
  struct Offer {
    int number = 0;
    std::string kind;
    int asker = host;
    std::set<int> unanswered{};
  };

  bool holds(int end, int seat) const;
  int own_seat(int end) const;
  Sentence title_of(int end) const;
  void tell(int end, const Sentence& text) const;
  void tell_others(int end, const Sentence& text) const;
  void broadcast(const std::string& message) const;
  void publish();
  void play(const std::string& move);

  bool grant(int end, std::string_view verb, std::string_view rest);
  void check_game_goes_on() const;
  void check_may_act_for(int end, int seat) const;
  void move(int end, std::string_view request);
  void resign(int end, std::string_view seat_word);
  void name(int end, std::string_view argument);

  std::optional<int> undo_step(int end) const;
  void offer(int end, const std::string& kind);
  void answer(int end, bool accepted);
  void carry_out();
  void begin_new_game();

  MoveHistory game_;
  Seating seating_;                    // as the host sees it
  std::vector<int> ends_;              // by seat, for one that is here or remote
  std::map<int, Language> languages_;  // of the ends that are connected
  Sender send_;
  std::string ending_;  // the last message that ended a game other than by the rules
  std::optional<Offer> offer_;
  int offers_made_ = 0;
  int revision_ = 0;
  bool has_started_ = false;
};

}  // namespace yueqi::play

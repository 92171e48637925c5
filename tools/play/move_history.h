#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "protocol/games/wording.h"
#include "tools/play/saved_game.h"

namespace yueqi::play {

// A game's moves and a place among them. A step is the number of moves before that place.
class MoveHistory {
 public:
  // At the end of the main line.
  explicit MoveHistory(const Record& game);

  const Variant& variant() const { return variant_; }
  const RuleSettings& rules() const { return rules_; }
  // These four are about the current step.
  const Referee& referee() const { return *referee_; }
  PositionText position() const { return position_at(step_); }
  Standing standing() const;
  int step() const { return step_; }

  // Whether the mover has finished or resigned in a game that goes on. Nobody is asked for that pass.
  bool must_pass() const { return referee_->has_retired(referee_->seat_to_move()) && !standing().over; }

  PositionText position_at(int step) const;
  // The game up to the current step, without any ending but the rules'.
  MoveHistory so_far() const { return MoveHistory(Record(variant_, position(), rules_)); }
  int length() const { return length_; }
  // With the moves taken back, which can still be redone.
  const PositionText& whole_line() const { return line_; }
  int last_step() const { return static_cast<int>(line_.moves.size()); }
  int seat_at(int step) const { return (first_seat_ + step) % referee_->seat_count(); }
  // Whether the move after that step is a pass, which is never a choice.
  bool is_pass(int step) const { return step < last_step() && line_.moves[step] == "pass"; }

  // Takes any notation, and drops the later moves unless this is the next of them. Throws Error.
  void play(std::string_view move);
  // Only looks: the game keeps its later moves.
  void go_to(int step);
  void take_back_to(int step);
  // Ends the game here, other than by the rules.
  void end(std::optional<int> winner, const Sentence& reason);
  void resign(int seat, std::optional<int> winner);

  // Without what was taken back.
  PositionText played() const { return position_at(length_); }
  // Gives the record the result and the reason for it.
  void tag_ending(Record& game) const;

 private:
  Standing standing_at(const Referee& referee, int step) const;

  Variant variant_;
  RuleSettings rules_;
  std::unique_ptr<Referee> referee_;
  PositionText line_;
  int first_seat_ = 0;
  int step_ = 0;
  int length_ = 0;
  std::optional<Standing> ending_;  // at length_
};

}  // namespace yueqi::play

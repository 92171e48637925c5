#include "tools/play/move_history.h"

#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "vault/records/record.h"

namespace yueqi::play {
namespace {

// PGN has no result for a win among more than two, or for a game that one of them left.
std::string pgn_result(std::optional<int> winner, int seats) {
  return !winner ? "1/2-1/2" : seats != 2 ? "*" : winner == 0 ? "1-0" : "0-1";
}

Sentence resignation(std::string_view seat_name) { return sentence("{} resigns", seat_title(seat_name)); }

// A file has the reason in English.
Sentence stored_reason(std::string_view reason) {
  constexpr std::string_view resigns = " resigns";
  if (reason.empty()) return sentence("the record ends here");
  return reason.ends_with(resigns) ? resignation(reason.substr(0, reason.size() - resigns.size())) : looked_up(reason);
}

}  // namespace

MoveHistory::MoveHistory(const SavedGame& saved)
    : variant_(saved.variant), rules_(saved.rules), referee_(make_referee(variant_, rules_)) {
  referee_->set_position({saved.game.fen, {}});
  line_.fen = referee_->fen();
  first_seat_ = referee_->seat_to_move();
  for (const std::string& move : saved.game.moves) line_.moves.push_back(referee_->play(move));
  step_ = length_ = last_step();
  if (!saved.is_over()) return;
  const Sentence reason = stored_reason(saved.reason);
  ending_ = {true, std::nullopt, saved.result, reason.english(), reason};
}

PositionText MoveHistory::position_at(int step) const {
  return {line_.fen, {line_.moves.begin(), line_.moves.begin() + step}};
}

Standing MoveHistory::standing_at(const Referee& referee, int step) const {
  const Standing by_rule = standing_of(referee);
  return !by_rule.over && ending_ && step == length_ ? *ending_ : by_rule;
}

Standing MoveHistory::standing() const { return standing_at(*referee_, step_); }

void MoveHistory::play(std::string_view move) {
  if (step_ >= vault::Record::max_plies) fail("a game can have at most {} moves", vault::Record::max_plies);
  std::string played = referee_->play_written(move);
  if (step_ == last_step() || line_.moves[step_] != played) {
    line_.moves.resize(step_);
    line_.moves.push_back(std::move(played));
  }
  length_ = ++step_;
  ending_.reset();
}

void MoveHistory::go_to(int step) {
  referee_->set_position(position_at(step));
  step_ = step;
  length_ = std::max(length_, step);
}

void MoveHistory::take_back_to(int step) {
  go_to(step);
  length_ = step;
  ending_.reset();
}

void MoveHistory::end(std::optional<int> winner, const Sentence& reason) {
  line_.moves.resize(step_);
  length_ = step_;
  ending_ = {true, winner, pgn_result(winner, referee_->seat_count()), reason.english(), reason};
}

void MoveHistory::resign(int seat) { end(seat == 0 ? 1 : 0, resignation(referee_->seat_name(seat))); }

SavedGame MoveHistory::saved() const {
  SavedGame saved{variant_, position_at(length_), rules_};
  const auto referee = referee_at(variant_, saved.game, rules_);
  const Standing standing = standing_at(*referee, length_);
  if (!standing.over) return saved;
  saved.result = referee->verdict().over ? pgn_result(standing.winner, referee->seat_count()) : standing.result;
  saved.reason = standing.reason;
  return saved;
}

}  // namespace yueqi::play

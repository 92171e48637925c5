#include "tools/play/move_history.h"

#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "tools/console/wording.h"
#include "vault/records/record.h"

namespace yueqi::play {
namespace {

// PGN has no result for a win among more than two, or for a game that one of them left.
std::string pgn_result(std::optional<int> winner, int seats) {
  return !winner ? "1/2-1/2" : seats != 2 ? "*" : winner == 0 ? "1-0" : "0-1";
}

}  // namespace

MoveHistory::MoveHistory(const SavedGame& saved) : variant_(saved.variant), referee_(make_referee(variant_)) {
  referee_->set_position({saved.game.fen, {}});
  line_.fen = referee_->fen();
  first_seat_ = referee_->seat_to_move();
  for (const std::string& move : saved.game.moves) line_.moves.push_back(referee_->play(move));
  step_ = length_ = last_step();
  if (saved.is_over())
    ending_ = {true, std::nullopt, saved.result, saved.reason.empty() ? "the record ends here" : saved.reason};
}

PositionText MoveHistory::position_at(int step) const {
  return {line_.fen, {line_.moves.begin(), line_.moves.begin() + step}};
}

Verdict MoveHistory::verdict_at(const Referee& referee, int step) const {
  const Verdict by_rule = referee.verdict();
  return !by_rule.over && ending_ && step == length_ ? *ending_ : by_rule;
}

Verdict MoveHistory::verdict() const { return verdict_at(*referee_, step_); }

void MoveHistory::play(std::string_view move) {
  if (step_ >= vault::Record::max_plies) fail("a game can have at most {} moves", vault::Record::max_plies);
  std::string played = terminal::play_written(variant_, *referee_, move);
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

void MoveHistory::end(std::optional<int> winner, const std::string& reason) {
  line_.moves.resize(step_);
  length_ = step_;
  ending_ = {true, winner, pgn_result(winner, referee_->seat_count()), reason};
}

void MoveHistory::resign(int seat) { end(seat == 0 ? 1 : 0, referee_->seat_name(seat) + " resigns"); }

SavedGame MoveHistory::saved() const {
  SavedGame saved{variant_, position_at(length_)};
  const auto referee = referee_at(variant_, saved.game);
  const Verdict verdict = verdict_at(*referee, length_);
  if (!verdict.over) return saved;
  saved.result = referee->verdict().over ? pgn_result(verdict.winner, referee->seat_count()) : verdict.result;
  saved.reason = verdict.reason;
  return saved;
}

}  // namespace yueqi::play

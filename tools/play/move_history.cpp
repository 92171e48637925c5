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
  [[maybe_unused]] constexpr const char* only_in_older_files = marked("both players resign");
  constexpr std::string_view resigns = " resigns";
  if (reason.empty()) return sentence("the record ends here");
  return reason.ends_with(resigns) ? resignation(reason.substr(0, reason.size() - resigns.size())) : looked_up(reason);
}

}  // namespace

MoveHistory::MoveHistory(const Record& game)
    : variant_(game.variant()),
      rules_(game.rules),
      line_(game.line()),
      first_seat_(game.first_turn() % game.seat_count()) {
  referee_ = referee_at(variant_, line_, rules_);
  step_ = length_ = last_step();
  if (is_over(game))
    ending_ = {true, std::nullopt, std::string(result_text(game.result)), stored_reason(game.tag("Reason"))};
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
  ending_ = {true, winner, pgn_result(winner, referee_->seat_count()), reason};
}

void MoveHistory::resign(int seat, std::optional<int> winner) {
  end(winner, resignation(referee_->seat_name(seat)));
  if (!winner) ending_->result = "*";
}

void MoveHistory::tag_ending(Record& game) const {
  const auto referee = referee_at(variant_, played(), rules_);
  const Standing standing = standing_at(*referee, length_);
  const std::string result =
      referee->verdict().over ? pgn_result(standing.winner, referee->seat_count()) : standing.result;
  game.result = vault::parse_result(result).value_or(vault::Result::unknown);
  game.set_tag("Reason", standing.over ? standing.ruling.english() : "");
}

}  // namespace yueqi::play

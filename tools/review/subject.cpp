#include "tools/review/subject.h"

#include "engine/base/text.h"
#include "protocol/games/wording.h"
#include "protocol/games/xiangqi_referee.h"
#include "tools/console/language.h"
#include "tools/console/printable.h"
#include "tools/display/wording.h"
#include "tools/review/earlier_review.h"

namespace yueqi::review {
namespace {

// PGN has no result for a win among more than two. The last position tells, or else a match's Winner tag.
std::optional<int> winner_of(const vault::Record& record, const Referee& at_end) {
  if (at_end.seat_count() == 2) {
    if (record.result == vault::Result::red_wins) return 0;
    return record.result == vault::Result::black_wins ? std::optional(1) : std::nullopt;
  }
  for (int seat = 0; seat < at_end.seat_count(); ++seat) {
    if (record.tag("Winner") == at_end.seat_name(seat)) return seat;
  }
  return at_end.verdict().winner;
}

std::vector<Contestant> contestants(const vault::Record& record, const Referee& at_end) {
  using Fortune = Contestant::Fortune;
  const std::optional<int> winner = winner_of(record, at_end);
  std::vector<Contestant> seats;
  for (int seat = 0; seat < at_end.seat_count(); ++seat) {
    const std::string title = at_end.seat_name(seat);
    const std::string_view name = trim(record.tag(terminal::seat_tag(title)));
    const int team = at_end.team_of(seat);
    seats.push_back({title, name.empty() || name == "?" ? for_output(seat_title(title)) : printable(name), team,
                     winner ? (at_end.team_of(*winner) == team ? Fortune::won : Fortune::lost)
                     : record.result == vault::Result::draw ? Fortune::drew
                                                            : Fortune::open});
  }
  return seats;
}

RuleSettings rules_as_played(const Subject& game) {
  RuleSettings rules = game.record.rules;
  if (!game.record.variant().is_xiangqi()) {
    if (game.round_at(game.line.moves.size() - 1) > rules.move_limit) rules.move_limit = 0;
    return rules;
  }
  xiangqi::Game played(game.record.start());
  for (const xiangqi::Move move : game.record.main_line()) {
    if (reached_no_capture_limit(played, xiangqi::xiangqi_rules(rules))) rules.no_capture_ply_limit = 0;
    played.make(move);
  }
  return rules;
}

}  // namespace

Subject::Subject(vault::Record source) : record(std::move(source)), line(record.line()) {
  remove_earlier_review(record);
  rules = rules_as_played(*this);
  const auto referee = position_after(line.moves.size());
  seats = contestants(record, *referee);
  if (side_count() < 2) fail("a review needs a game with a rival");
  if (const Verdict verdict = referee->verdict(); verdict.over && !record.variant().is_xiangqi())
    ending = ruling_of(verdict);
}

int Subject::side_count() const {
  int sides = 0;
  for (int seat = 0; seat < seat_count(); ++seat) sides += seats[seat].team == seat;
  return sides;
}

std::unique_ptr<Referee> Subject::position_after(std::size_t plies) const {
  return referee_at(record.variant(), {line.fen, {line.moves.begin(), line.moves.begin() + plies}}, rules);
}

std::string Subject::opening(Language language) const {
  const vault::Opening* known = traits().opening_of(line);
  return known == nullptr ? "" : std::string(known->name(language));
}

std::string Subject::players(std::string_view dash) const {
  std::vector<std::string_view> names;
  names.reserve(seats.size());
  for (const Contestant& seat : seats) names.emplace_back(seat.name);
  return join(names, dash);
}

}  // namespace yueqi::review

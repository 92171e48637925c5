#include "tools/review/subject.h"

#include "engine/base/text.h"
#include "protocol/games/wording.h"
#include "tools/console/language.h"
#include "tools/console/printable.h"
#include "tools/display/wording.h"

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

}  // namespace

Subject::Subject(vault::Record source) : record(std::move(source)), line(record.line()) {
  const auto referee = referee_at(record.variant(), line, record.rules);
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

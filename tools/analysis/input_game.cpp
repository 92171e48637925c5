#include "tools/analysis/input_game.h"

#include "engine/base/text.h"
#include "protocol/games/wording.h"
#include "tools/console/language.h"
#include "tools/console/printable.h"
#include "tools/console/wording.h"
#include "vault/book/openings.h"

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

InputGame::InputGame(vault::MainLine source, const RuleSettings& game_rules)
    : variant(parse_variant(source.variant)), rules(game_rules) {
  const auto referee = make_referee(variant, rules);
  if (is_on_star()) {
    line = play_line(*referee, {source.game.fen, source.game.moves});
    source.game.moves = line.moves;
    if (const Verdict verdict = referee->verdict(); verdict.over) ending = ruling_of(verdict);
  } else {
    line = {source.game.fen, source.game.moves};
  }
  seats = contestants(source.header, *referee);
  if (side_count() < 2) fail("a review needs a game with a rival");
  const int rounds_before = is_on_star() ? 0 : source.header.start().move_number - 1;
  first_turn = rounds_before * seat_count() + referee_at(variant, {line.fen, {}}, rules)->seat_to_move();
  notes = NoteTree(source, variant, rules, NoteTree::Twins::kept).with_main_line(line.moves);
  record = std::move(source.header);
}

int InputGame::side_count() const {
  int sides = 0;
  for (int seat = 0; seat < seat_count(); ++seat) sides += seats[seat].team == seat;
  return sides;
}

std::string InputGame::opening(Language language) const {
  const vault::Opening* known = is_on_star() ? nullptr : vault::opening_of(record.start().position, record.main_line());
  return known == nullptr ? "" : std::string(known->name(language));
}

std::string InputGame::players(std::string_view dash) const {
  std::vector<std::string_view> names;
  names.reserve(seats.size());
  for (const Contestant& seat : seats) names.emplace_back(seat.name);
  return join(names, dash);
}

}  // namespace yueqi::review

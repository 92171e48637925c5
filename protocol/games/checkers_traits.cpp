#include <array>

#include "engine/base/format.h"
#include "engine/base/sentence.h"
#include "engine/base/text.h"
#include "protocol/games/checkers_player.h"
#include "protocol/games/checkers_referee.h"

namespace yueqi::checkers {
namespace {

const char* corners_word(const RuleSettings& rules) {
  constexpr std::array words{"open", "pass", "closed"};
  return words[static_cast<int>(rules.corners)];
}

// Checkers has no notation but its coordinates.
std::vector<std::string> written_line(std::string_view /*fen*/, std::span<const std::string> moves,
                                      vault::Notation /*notation*/) {
  return {moves.begin(), moves.end()};
}

std::optional<std::string> typed_move(std::string_view line) {
  const std::string move = join(split_words(line), "");
  const bool is_move = move == "pass" || lower_case(move).find_first_not_of("0123456789abcdefg-") == std::string::npos;
  return is_move ? std::optional(move) : std::nullopt;
}

NamedValues rule_options(const RuleSettings& rules) {
  // No option selects CCERL's rules, and this comes nearest to them.
  if (rules.ccerl) return {{"Checkers Goal Lock", "true"}, {"Checkers Move Limit", "120"}};
  const RuleSettings usual;
  NamedValues options;
  if (rules.corners != usual.corners) options.emplace_back("Checkers Corners", corners_word(rules));
  if (rules.goal_lock) options.emplace_back("Checkers Goal Lock", "true");
  if (rules.long_hops) options.emplace_back("Checkers Long Hops", "true");
  if (rules.move_limit != usual.move_limit) {
    options.emplace_back("Checkers Move Limit", std::to_string(rules.move_limit));
  }
  if (!rules.teams.empty()) options.emplace_back("Checkers Teams", teams_text(rules.teams));
  if (rules.partners_fill) options.emplace_back("Checkers Partners Fill", "true");
  if (rules.places) options.emplace_back("Checkers Places", "true");
  return options;
}

std::string rules_text(const RuleSettings& rules) {
  if (rules.ccerl) return "ccerl";
  return formatted("corners={} goal-lock={} long-hops={} move-limit={}", corners_word(rules), rules.goal_lock,
                   rules.long_hops, rules.move_limit) +
         (rules.teams.empty() ? "" : " teams=" + teams_text(rules.teams)) +
         (rules.partners_fill ? " partners-fill=true" : "") + (rules.places ? " places=true" : "");
}

// One line for each term, with a column for each army.
std::vector<std::string> evaluation_lines(const Evaluation& evaluation) {
  std::vector<std::string> lines{formatted("{:<12}  {}", "Term", join(evaluation.seats, "  "))};
  const auto add_row = [&](std::string_view name, const std::vector<int>& values) {
    lines.push_back(formatted("{:<12}", name));
    for (const int value : values) lines.back() += formatted("{:>8}", value);
  };
  for (const auto& [name, values] : evaluation.terms) add_row(name, values);
  add_row("Total", evaluation.totals);
  lines.push_back(
      formatted("Scores are for {}, in hundredths of a move", lower_case(evaluation.seats[evaluation.seat_to_move])));
  lines.push_back(formatted("Classic evaluation {}", evaluation.classic));
  if (evaluation.network) lines.push_back(formatted("Network evaluation {}", *evaluation.network));
  return lines;
}

}  // namespace

const GameTraits game_traits{
    .title = marked("checkers"),
    .board = BoardShape::star,
    .is_standard = false,
    .fen_sets_seats = true,
    .picks_moves = true,
    .has_vault = false,
    .gives_chances = true,
    .move_help = marked("Enter a man's number and then its destination's mark, a move such as 3444, or a command:\n"),
    .opening_rounds = 2,
    .openings_can_lose = false,
    .make_referee = [](const Variant& variant, const RuleSettings& rules) -> std::unique_ptr<Referee> {
      return std::make_unique<CheckersReferee>(variant.armies, rules);
    },
    .make_player = [](const Variant&, const Settings& settings) -> std::unique_ptr<Player> {
      return std::make_unique<CheckersPlayer>(settings);
    },
    .write_line = written_line,
    .typed_move = typed_move,
    .play_typed = [](Referee& referee, std::string_view move, vault::Notation) { return referee.play(move); },
    .opening_of = [](const PositionText&) -> const vault::Opening* { return nullptr; },
    .rule_options = rule_options,
    .rules_text = rules_text,
    .evaluation_lines = evaluation_lines,
};

}  // namespace yueqi::checkers

#include "engine/base/format.h"
#include "engine/base/sentence.h"
#include "engine/xiangqi/board/fen.h"
#include "engine/xiangqi/board/move_text.h"
#include "protocol/games/xiangqi_player.h"
#include "protocol/games/xiangqi_referee.h"

namespace yueqi::xiangqi {
namespace {

std::vector<Move> moves_of(std::span<const std::string> moves) {
  std::vector<Move> line;
  for (const std::string& move : moves) line.push_back(parse_move(move).value_or(Move{}));
  return line;
}

std::vector<std::string> written_line(std::string_view fen, std::span<const std::string> moves,
                                      vault::Notation notation) {
  if (notation == vault::Notation::iccs) return {moves.begin(), moves.end()};
  return vault::write_line(parse_fen(fen).position, moves_of(moves), notation);
}

std::string play_typed(Referee& referee, std::string_view move, vault::Notation notation) {
  if (notation != vault::Notation::vietnamese) return referee.play_written(move);
  return referee.play(to_text(vault::read_move(game_of(referee).position(), move, notation)));
}

const vault::Opening* named_opening(const PositionText& line) {
  return vault::opening_of(Game(line.fen, {}).position(), moves_of(line.moves));
}

std::optional<std::string> typed_move(std::string_view line) {
  return vault::looks_like_move(line) ? std::optional<std::string>(line) : std::nullopt;
}

NamedValues rule_options(const RuleSettings& rules) {
  const RuleSettings usual;
  NamedValues options;
  if (rules.repetition != usual.repetition) options.emplace_back("Repetition Rule", names_of(rules.repetition).option);
  if (const int plies = xiangqi_rules(rules).no_capture_limit(); plies % 2 != 0) {
    options.emplace_back("Rule60MaxPly", std::to_string(plies));
  } else {
    options.emplace_back("Quiet Round Limit", std::to_string(plies / 2));
  }
  return options;
}

std::string rules_text(const RuleSettings& rules) {
  const int plies = xiangqi_rules(rules).no_capture_limit();
  return formatted("repetition={} quiet-rounds={}{}", names_of(rules.repetition).flag, plies / 2,
                   plies % 2 != 0 ? ".5" : "");
}

std::vector<std::string> evaluation_lines(const Evaluation& evaluation) {
  std::vector<std::string> lines{formatted("{:<18}{:>7}{:>7}{:>11}", "Term", "Red", "Black", "Red-Black")};
  for (const auto& [name, values] : evaluation.terms) {
    lines.push_back(formatted("{:<18}{:>7}{:>7}{:>11}", name, values[0], values[1], values[0] - values[1]));
  }
  if (const auto& phase = evaluation.phase) {
    lines.push_back(formatted("Phase {} of {} (0 is the ending)", phase->value, phase->full));
  }
  const std::string& mover = evaluation.seats[evaluation.seat_to_move];
  lines.push_back(formatted("Classic evaluation {} for {}", evaluation.classic, mover));
  if (evaluation.network) lines.push_back(formatted("Network evaluation {} for {}", *evaluation.network, mover));
  return lines;
}

}  // namespace

const GameTraits game_traits{
    .title = marked("xiangqi"),
    .board = BoardShape::grid,
    .is_standard = true,
    .fen_sets_seats = false,
    .picks_moves = false,
    .has_vault = true,
    .gives_chances = false,
    .move_help = marked("Enter a move in ICCS (h2e2), WXF (C2=5), Chinese or Vietnamese notation, or a command:\n"),
    .opening_rounds = 3,
    .openings_can_lose = true,
    .make_referee = [](const Variant&, const RuleSettings& rules) -> std::unique_ptr<Referee> {
      return std::make_unique<XiangqiReferee>(rules);
    },
    .make_player = [](const Variant&, const Settings& settings) -> std::unique_ptr<Player> {
      return std::make_unique<XiangqiPlayer>(settings);
    },
    .write_line = written_line,
    .typed_move = typed_move,
    .play_typed = play_typed,
    .opening_of = named_opening,
    .rule_options = rule_options,
    .rules_text = rules_text,
    .evaluation_lines = evaluation_lines,
};

}  // namespace yueqi::xiangqi

// CCP, the protocol of the CCERL benchmark for Chinese checkers. Cells are numbered 0 to 120 by rows, a move is its
// landings joined by hyphens, and players 0 and 1 are armies 1 and 4.
#include <algorithm>
#include <cmath>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/checkers/rules/game.h"
#include "engine/checkers/rules/move_generation.h"
#include "engine/checkers/rules/move_text.h"
#include "protocol/session/dialects/dialect.h"

namespace yueqi {
namespace {

constexpr std::string_view default_limit = "movetime 1000";
constexpr int default_analysed_moves = 5;

// "4-15-28" in the common spelling. Any other word is left as it is.
std::string common_move(std::string_view word) {
  const auto numbers = split(word, '-');
  std::string move;
  for (const auto number : numbers) {
    const auto ordinal = parse_integer(number);
    if (!ordinal || numbers.size() < 2) return std::string(word);
    if (*ordinal >= checkers::cell_count) fail("bad move {}: cells are numbered from 0 to 120", quote(word));
    move += to_text(checkers::star.cells[*ordinal]);
  }
  return move;
}

std::string with_common_moves(Words words) {
  std::vector<std::string> common;
  std::ranges::transform(words, std::back_inserter(common), common_move);
  return join(common);
}

std::string board_of(std::string_view cells) {
  if (cells.size() != checkers::cell_count)
    fail("bad position: there are {} cells, and the star has 121", cells.size());
  std::string rows;
  for (int ordinal = 0; ordinal < checkers::cell_count; ++ordinal) {
    const std::size_t kind = std::string_view(".01").find(cells[ordinal]);
    if (kind == std::string_view::npos) fail("bad position: cell {} is not '.', '0' or '1'", ordinal);
    if (ordinal > 0 &&
        checkers::star.row[checkers::star.cells[ordinal]] != checkers::star.row[checkers::star.cells[ordinal - 1]])
      rows += '/';
    rows += ".14"[kind];
  }
  return rows;
}

// "position cells CELLS player P [ply N] [moves ...]".
std::string common_position(Words words) {
  const std::size_t length = std::ranges::find(words, "moves") - words.begin();
  const bool has_ply = length == 7 && words[5] == "ply";
  if ((length != 5 && !has_ply) || words[3] != "player") fail("bad position: expected 'cells CELLS player P ply N'");
  if (words[4] != "0" && words[4] != "1") fail("bad position: the player is 0 or 1, not {}", quote(words[4]));
  return formatted("position fen {} {} {} {}", board_of(words[2]), words[4] == "0" ? 1 : 4, has_ply ? words[6] : "0",
                   with_common_moves(words.subspan(length)));
}

// "analyze [topk N] [limits]".
std::string common_analysis(Words words) {
  const Words arguments = words.subspan(1);
  const GoRequest request = parse_go(arguments, true, false);
  return formatted("go topk {} {} {}", default_analysed_moves, with_common_moves(arguments),
                   request.limits.is_bounded() ? "" : default_limit);
}

// The report with each move spelled as CCP does, every landing included.
Report spelled(Report report, const SearchContext& context) {
  if (report.lines.empty()) return report;
  const checkers::Game game(checkers::parse_seats("2"), checkers::Rules::ccerl(), context.position.fen,
                            context.position.moves);
  for (Line& line : report.lines) {
    checkers::Position position = game.position();
    for (std::string& text : line.moves) {
      const checkers::Move move = parse_legal_move(position, game.rules(), text);
      std::vector<std::string> ordinals;
      for (const checkers::Cell cell : path_of(position, game.rules(), move))
        ordinals.push_back(std::to_string(checkers::star.ordinal[cell]));
      text = join(ordinals, "-");
      position.make(move);
    }
  }
  return report;
}

// The value squeezes the lead into -1 to 1, and a move's policy halves for each tenth of a move that it gives up.
std::string analysis_line(const Report& report) {
  const int best = report.lines.empty() ? 0 : report.lines[0].score.value;
  const auto weight = [&](const Line& line) { return std::exp2(std::min(line.score.value - best, 0) / 10.0); };
  double total = 0;
  for (const Line& line : report.lines) total += weight(line);
  std::vector<std::string> moves;
  moves.reserve(report.lines.size());
  for (const Line& line : report.lines) {
    moves.push_back(formatted(R"({{"move":"{}","policy":{:.4f}}})", line.moves[0], weight(line) / total));
  }
  return formatted(R"(analysis {{"value":{:.4f},"moves":[{}]}})", std::tanh(best / 150.0), join(moves, ","));
}

class CcpDialect final : public Dialect {
 public:
  Lines handshake(const Options& /*defaults*/) const override {
    Lines lines = identity_lines();
    lines.emplace_back("ccpok");
    return lines;
  }

  void select_game(Variant& variant, RuleSettings& rules) const override {
    variant = parse_variant("checkers");
    rules.ccerl = true;
  }

  std::optional<std::string> translate(Words words) const override {
    const std::string command = lower_case(words[0]);
    if (command == "protocol") return "ccp";
    if (command == "analyze") return common_analysis(words);
    if (command == "variant" && words.size() > 1) fail("CCP has only one game: send 'uci' first to play another");
    if (command == "go" && words.size() == 1) return formatted("go {}", default_limit);
    if (command == "position" && words.size() > 1 && words[1] == "cells") return common_position(words);
    if (command == "position" || command == "go" || command == "banmoves") return with_common_moves(words);
    return std::nullopt;
  }

  std::string note(std::string_view text) const override { return "info string " + masked(text, {"bestmove"}); }

  Lines progress(const Report& report, const SearchContext& context, bool /*last*/) const override {
    if (context.request.top_moves) return {};
    return info_lines(spelled(report, context), context.options, context.options.multi_pv > 1, uci_score);
  }

  Lines reply(const Report& report, const SearchContext& context) const override {
    const Report ours = spelled(report, context);
    if (context.request.top_moves) return {analysis_line(ours)};
    return {"bestmove " + (ours.lines.empty() ? "none" : ours.lines[0].moves[0])};
  }
};

}  // namespace

std::shared_ptr<const Dialect> make_ccp_dialect() { return std::make_shared<CcpDialect>(); }

}  // namespace yueqi

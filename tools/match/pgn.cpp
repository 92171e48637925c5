#include "tools/match/pgn.h"

#include <algorithm>
#include <cstdlib>

#include "engine/base/format.h"
#include "engine/base/text.h"
#include "tools/console/printable.h"
#include "tools/match/arguments.h"
#include "vault/records/write.h"

namespace yueqi::match {
namespace {

std::string tag(std::string name, std::string_view value) {
  std::erase(name, ' ');
  return vault::tag_line(name, printable(value));
}

std::string comment(std::string_view text) {
  std::string safe = printable(text);
  std::replace(safe.begin(), safe.end(), '{', '(');
  std::replace(safe.begin(), safe.end(), '}', ')');
  return "{" + safe + "}";
}

std::string today() {
  const std::chrono::year_month_day date(std::chrono::floor<std::chrono::days>(std::chrono::system_clock::now()));
  return formatted("{}.{:02}.{:02}", static_cast<int>(date.year()), static_cast<unsigned>(date.month()),
                   static_cast<unsigned>(date.day()));
}

// PGN has no result for a win among more than two players; the Winner tag holds it.
std::string_view result_text(const GameRecord& game) {
  const GameResult& result = game.result;
  if (!result.winner && !result.loser) return "1/2-1/2";
  return game.seat_names.size() > 2 ? "*" : result.winner == 0 ? "1-0" : "0-1";
}

std::string_view termination(Ending ending) {
  constexpr std::array<std::string_view, ending_names.size()> names{
      "normal",           "adjudication", "normal",      "abandoned", "stalled connection",
      "rules infraction", "time forfeit", "illegal move"};
  return names[static_cast<std::size_t>(ending)];
}

std::string time_control_text(const EngineConfig& engine) {
  if (engine.move_time) return formatted("{}/move", static_cast<double>(engine.move_time->count()) / 1000);
  return engine.time_control ? to_text(*engine.time_control) : "-";
}

std::string time_control_tags(const MatchConfig& config, const Fixture& fixture, const GameRecord& game) {
  const std::string first = time_control_text(config.engines[fixture.engines[0]]);
  std::string by_seat;
  bool alike = true;
  for (std::size_t seat = 0; seat < fixture.engines.size(); ++seat) {
    const std::string text = time_control_text(config.engines[fixture.engines[seat]]);
    by_seat += tag(game.seat_names[seat] + "TimeControl", text);
    alike = alike && text == first;
  }
  return alike ? tag("TimeControl", first) : by_seat;
}

std::string tags(const MatchConfig& config, const Fixture& fixture, const GameRecord& game) {
  std::string text = tag("Site", "?") + tag("Date", today()) + tag("Round", std::to_string(fixture.round + 1));
  for (std::size_t seat = 0; seat < fixture.engines.size(); ++seat) {
    text += tag(game.seat_names[seat], config.engines[fixture.engines[seat]].name);
  }
  text += tag("Result", result_text(game));
  if (game.seat_names.size() > 2 && game.result.winner) text += tag("Winner", game.seat_names[*game.result.winner]);
  if (!game.fen.empty()) text += tag("SetUp", "1") + tag("FEN", game.fen);
  text += config.variant.is_xiangqi() ? tag("Format", "ICCS") : tag("Variant", config.variant.text());
  return text + tag("GameNumber", std::to_string(fixture.number)) + time_control_tags(config, fixture, game) +
         tag("PlyCount", std::to_string(game.moves.size())) + tag("Termination", termination(game.result.ending)) +
         tag("Reason", game.result.reason);
}

std::string annotation(const PlayedMove& move) {
  if (move.from_opening) return "book";
  const Reply& reply = move.reply;
  std::string text;
  if (reply.mate) {
    text = formatted("{}M{}/{} ", *reply.mate > 0 ? '+' : '-', std::abs(*reply.mate), reply.depth);
  } else if (reply.score) {
    text = formatted("{:+.2f}/{} ", *reply.score / 100.0, reply.depth);
  }
  return text + formatted("{:.3f}s", static_cast<double>(move.time.count()) / 1e6);
}

// One line for each round of moves.
std::string move_text(const Variant& variant, const GameRecord& game) {
  std::string text;
  int number = 0;
  for (const PlayedMove& move : game.moves) {
    if (move.seat == 0 || number == 0) {
      if (number > 0) text += '\n';
      text += formatted("{}{}", ++number, move.seat == 0 ? "." : "...");
    }
    text += formatted(" {} {{{}}}", variant.is_xiangqi() ? vault::pgn_iccs(move.reply.move) : move.reply.move,
                      annotation(move));
  }
  return formatted("{}{}{} {}\n", text, text.empty() ? "" : "\n", comment(game.result.reason), result_text(game));
}

}  // namespace

std::string pgn_start(const Variant& variant, std::string_view event) {
  return tag("Game", variant.is_xiangqi() ? "Chinese Chess" : "Chinese Checkers") + tag("Event", event);
}

std::string to_pgn(const MatchConfig& config, std::string_view event, const Fixture& fixture, const GameRecord& game) {
  return formatted("{}{}\n{}\n", pgn_start(config.variant, event), tags(config, fixture, game),
                   move_text(config.variant, game));
}

}  // namespace yueqi::match

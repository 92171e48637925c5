#include "tools/match/pgn.h"

#include <algorithm>
#include <cstdlib>

#include "engine/base/format.h"
#include "engine/base/text.h"
#include "tools/console/printable.h"
#include "tools/display/rules_tag.h"
#include "tools/match/arguments.h"
#include "vault/records/pgn_writer.h"

namespace yueqi::match {
namespace {

using vault::PgnWriter;

void add_tag(PgnWriter& writer, std::string name, std::string_view value) {
  std::erase(name, ' ');
  writer.tag(name, printable(value));
}

PgnWriter begin_game(const Variant& variant, std::string_view event) {
  PgnWriter writer(variant, PgnWriter::Layout::rounds);
  add_tag(writer, "Event", event);
  return writer;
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
  const auto control = engine.clock();
  return control ? to_text(*control) : "-";
}

void add_time_controls(PgnWriter& writer, const MatchConfig& config, const Fixture& fixture, const GameRecord& game) {
  std::vector<std::string> texts;
  for (const auto engine : fixture.engines) texts.push_back(time_control_text(config.engines[engine]));
  if (std::ranges::count(texts, texts[0]) == std::ssize(texts)) return add_tag(writer, "TimeControl", texts[0]);
  for (std::size_t seat = 0; seat < texts.size(); ++seat) {
    add_tag(writer, game.seat_names[seat] + "TimeControl", texts[seat]);
  }
}

void add_ranking(PgnWriter& writer, const GameRecord& game) {
  const GameResult& result = game.result;
  if (game.seat_names.size() > 2 && result.winner) writer.tag("Winner", game.seat_names[*result.winner]);
  std::vector<std::string> places(result.places.size());
  std::ranges::transform(result.places, places.begin(), [](int place) { return std::to_string(place); });
  if (!places.empty()) writer.tag("Places", join(places));
}

void add_tags(PgnWriter& writer, const MatchConfig& config, const Fixture& fixture, const GameRecord& game) {
  add_tag(writer, "Site", config.pgn.site);
  writer.tag("Date", today());
  writer.tag("Round", std::to_string(fixture.round + 1));
  for (std::size_t seat = 0; seat < fixture.engines.size(); ++seat) {
    add_tag(writer, game.seat_names[seat], config.engines[fixture.engines[seat]].name);
  }
  writer.tag("Result", result_text(game));
  add_ranking(writer, game);
  if (!game.fen.empty()) {
    writer.tag("SetUp", "1");
    writer.tag("FEN", game.fen);
  }
  writer.notation_tag();
  if (is_unusual(config.variant, config.rules.repetition)) {
    writer.tag(vault::repetition_rule_tag, names_of(config.rules.repetition).flag);
  }
  if (const std::string rules = rules_tag_value(config.variant, config.rules); !rules.empty())
    writer.tag(vault::rules_tag, rules);
  writer.tag("GameNumber", std::to_string(fixture.number));
  add_time_controls(writer, config, fixture, game);
  writer.tag("PlyCount", std::to_string(game.moves.size()));
  writer.tag("Termination", termination(game.result.ending));
  add_tag(writer, "Reason", game.result.ruling.english());
}

std::string as_comment(std::string_view text) {
  std::string comment = printable(text);
  std::ranges::replace(comment, '{', '(');
  std::ranges::replace(comment, '}', ')');
  return comment;
}

std::string seconds_of(std::chrono::microseconds time) {
  return formatted("{:.3f}s", static_cast<double>(time.count()) / 1e6);
}

// Empty if the engine did not say.
std::string field_value(const PlayedMove& move, std::string_view field) {
  if (field == "timeleft") return move.time_left ? seconds_of(*move.time_left) : "";
  const std::vector<std::string_view> words = split_words(move.reply.info);
  const auto key = std::ranges::find(words, field);
  if (words.end() - key < 2) return "";
  return field == "pv" ? '"' + join(std::span(key + 1, words.end())) + '"' : std::string(key[1]);
}

std::string annotation(const PlayedMove& move, std::span<const std::string> fields) {
  if (move.from_opening) return "book";
  const Reply& reply = move.reply;
  std::string text;
  if (reply.mate) {
    text = formatted("{}M{}/{} ", *reply.mate > 0 ? '+' : '-', std::abs(*reply.mate), reply.depth);
  } else if (reply.score) {
    text = formatted("{:+.2f}/{} ", *reply.score / 100.0, reply.depth);
  }
  text += seconds_of(move.time);
  for (const std::string& field : fields) {
    if (const std::string value = field_value(move, field); !value.empty())
      text += formatted(", {}={}", field, as_comment(value));
  }
  return text;
}

}  // namespace

std::string pgn_start(const Variant& variant, std::string_view event) { return begin_game(variant, event).tag_lines(); }

std::string to_pgn(const MatchConfig& config, std::string_view event, const Fixture& fixture, const GameRecord& game) {
  PgnWriter writer = begin_game(config.variant, event);
  add_tags(writer, config, fixture, game);
  int round = 0;
  for (const PlayedMove& move : game.moves) {
    round += move.seat == 0 || round == 0;
    writer.move(round, move.seat == 0, move.reply.move);
    writer.comment(annotation(move, config.pgn.fields));
  }
  writer.end_line();
  writer.comment(as_comment(game.result.ruling.english()));
  return writer.finish(result_text(game)) + '\n';
}

}  // namespace yueqi::match

#include "tools/match/dialect.h"

#include <algorithm>

#include "engine/core/format.h"
#include "engine/core/text.h"
#include "engine/xiangqi/rules/move_text.h"
#include "tools/program/printable.h"

namespace yueqi::match {
namespace {

using Words = std::span<const std::string_view>;

// Text that is no move stays as it is, for the referee to refuse.
std::string with_first_rank(std::string_view text, int from, int to) {
  const auto move = xiangqi::parse_move(text, from);
  return move ? xiangqi::to_text(*move, to) : std::string(text);
}

std::string bare_name(std::string_view option) {
  std::string name = lower_case(option);
  std::erase_if(name, [](char letter) { return letter == ' ' || letter == '_'; });
  return name;
}

// Fairy-Stockfish keeps two habits of UCI under UCCI: it counts milliseconds unasked, and starts a game with
// ucinewgame.
bool has_uci_habits(const Identity& identity) { return identity.has_option("UCI_Variant"); }

int ucci_time_unit(const EngineConfig& engine, const Identity& identity) {
  if (engine.time_unit) return static_cast<int>(engine.time_unit->count());
  return identity.has_option("usemillisec") || has_uci_habits(identity) ? 1 : 1000;
}

std::string option_command(Protocol protocol, const Identity& identity, const std::string& option,
                           const std::string& value) {
  const std::string name = identity.find_option(option).value_or(option);
  if (protocol == Protocol::ucci) return "setoption " + name + (value.empty() ? "" : " " + value);
  return "setoption name " + name + (value.empty() ? "" : " value " + value);
}

// Yueqi's options for the rules that differ from the usual ones.
NamedValues rule_options(const Variant& variant, const RuleSettings& rules) {
  const RuleSettings usual;
  NamedValues options;
  const auto add_if = [&](bool differs, const char* name, const std::string& value) {
    if (differs) options.emplace_back(name, value);
  };
  if (variant.is_xiangqi()) {
    add_if(rules.computer_rule, "Repetition Rule", "ComputerRule");
    add_if(rules.quiet_round_limit != usual.quiet_round_limit, "Quiet Round Limit",
           std::to_string(rules.quiet_round_limit));
    return options;
  }
  // No option selects CCERL's rules, and this comes nearest to them.
  if (rules.ccerl) return {{"Checkers Goal Lock", "true"}, {"Checkers Move Limit", "120"}};
  add_if(rules.corners != usual.corners, "Checkers Corners",
         rules.corners == RuleSettings::Corners::pass ? "pass" : "closed");
  add_if(rules.goal_lock, "Checkers Goal Lock", "true");
  add_if(rules.long_hops, "Checkers Long Hops", "true");
  add_if(rules.move_limit != usual.move_limit, "Checkers Move Limit", std::to_string(rules.move_limit));
  return options;
}

std::string uci_time_limits(const EngineConfig& engine, const Clocks& clocks) {
  if (engine.move_time) return formatted(" movetime {}", engine.move_time->count());
  if (!clocks.own) return "";
  const Clock other = clocks.other.value_or(*clocks.own);
  const Clock& first = clocks.seat == 0 ? *clocks.own : other;
  const Clock& second = clocks.seat == 0 ? other : *clocks.own;
  return formatted(" wtime {} btime {} winc {} binc {}", first.left.count(), second.left.count(),
                   first.increment.count(), second.increment.count()) +
         (clocks.own->moves_to_go > 0 ? formatted(" movestogo {}", clocks.own->moves_to_go) : "");
}

// UCCI gives a clock either moves to go or an increment, and engines read only the one that comes first.
std::string ucci_clock(const Clock& clock, std::string_view whose, int unit) {
  std::string text = formatted(" {}time {}", whose, clock.left.count() / unit);
  if (clock.moves_to_go > 0) text += formatted(" {}movestogo {}", whose, clock.moves_to_go);
  if (clock.moves_to_go == 0 || clock.increment.count() > 0) {
    text += formatted(" {}increment {}", whose, clock.increment.count() / unit);
  }
  return text;
}

std::string ucci_time_limits(const EngineConfig& engine, const Identity& identity, const Clocks& clocks) {
  const int unit = ucci_time_unit(engine, identity);
  // UCCI has no time per move. A period of one move comes nearest, for the engines that do not know `movetime`.
  if (engine.move_time) {
    return ucci_clock({*engine.move_time, {}, 1}, "", unit) + formatted(" movetime {}", engine.move_time->count());
  }
  if (!clocks.own) return "";
  return ucci_clock(*clocks.own, "", unit) + ucci_clock(clocks.other.value_or(*clocks.own), "opp", unit);
}

std::optional<int> number_at(Words words, std::size_t index) {
  constexpr std::int64_t largest = 1'000'000;
  const auto number = index < words.size() ? parse_integer(words[index]) : std::nullopt;
  if (!number) return std::nullopt;
  return static_cast<int>(std::clamp(*number, -largest, largest));
}

void read_info(Words words, Reply& reply) {
  Reply said;
  for (std::size_t i = 1; i + 1 < words.size(); ++i) {
    const std::string_view key = words[i];
    if (key == "string" || key == "message" || key == "pv") break;
    if (key == "multipv" && number_at(words, i + 1) > 1) return;
    if (key == "depth") said.depth = number_at(words, i + 1).value_or(0);
    if (key == "mate") said.mate = number_at(words, i + 1);
    if (key == "score" || key == "cp") said.score = number_at(words, i + 1);
  }
  if (!said.score && !said.mate) return;
  if (said.depth <= 0) said.depth = reply.depth;
  reply = said;
}

}  // namespace

std::optional<std::string> Identity::find_option(std::string_view option) const {
  const std::string wanted = bare_name(option);
  for (const std::string& listed : options) {
    if (bare_name(listed) == wanted) return listed;
  }
  return std::nullopt;
}

std::string_view greeting(Protocol protocol) { return protocol == Protocol::ucci ? "ucci" : "uci"; }

bool read_handshake_line(Protocol protocol, std::string_view line, Identity& identity) {
  const std::vector<std::string_view> words = split_words(line);
  if (words.size() > 2 && words[0] == "id" && words[1] == "name") {
    identity.name = printable(join(Words(words).subspan(2)).substr(0, 200));
  } else if (words.size() > 2 && words[0] == "option") {
    const auto first = words.begin() + (words[1] == "name" ? 2 : 1);
    identity.options.push_back(join(Words(first, std::find(first, words.end(), "type"))));
  }
  return !words.empty() && words[0] == (protocol == Protocol::ucci ? "ucciok" : "uciok");
}

std::vector<std::string> setup_commands(const EngineConfig& engine, const Identity& identity, const Variant& variant,
                                        const RuleSettings& rules) {
  std::vector<std::string> commands;
  if (!variant.is_xiangqi()) commands.push_back("variant " + variant.text());
  NamedValues implied = rule_options(variant, rules);
  if (engine.protocol == Protocol::uci_ranks10) implied.emplace_back("UCI_Variant", "xiangqi");
  if (engine.protocol == Protocol::ucci)
    implied.emplace_back("usemillisec", ucci_time_unit(engine, identity) == 1 ? "true" : "false");
  for (const auto& [name, value] : implied) {
    if (identity.has_option(name)) commands.push_back(option_command(engine.protocol, identity, name, value));
  }
  for (const auto& [name, value] : engine.options)
    commands.push_back(option_command(engine.protocol, identity, name, value));
  return commands;
}

std::vector<std::string> doubts_about(const EngineConfig& engine, const Identity& identity, const Variant& variant,
                                      const RuleSettings& rules) {
  std::vector<std::string> doubts;
  for (const auto& [name, value] : engine.options) {
    if (!identity.has_option(name))
      doubts.push_back(formatted("lists no option {}; it is sent anyway", printable(name)));
  }
  for (const auto& [name, value] : rule_options(variant, rules)) {
    if (!identity.has_option(name))
      doubts.push_back(formatted("lists no option {}, so it may play by other rules than the referee's", name));
  }
  if (engine.protocol == Protocol::uci && identity.has_option("UCI_Variant")) {
    doubts.emplace_back("lists UCI_Variant, and such engines mostly need proto=uci-ranks10");
  }
  const bool is_timed = engine.time_control || engine.move_time;
  if (engine.protocol == Protocol::ucci && is_timed && !engine.time_unit && ucci_time_unit(engine, identity) > 1) {
    doubts.emplace_back("lists no option usemillisec, so its clock is sent in whole seconds; timeunit=ms changes that");
  }
  return doubts;
}

std::string_view new_game_command(Protocol protocol, const Identity& identity) {
  return protocol == Protocol::ucci && !has_uci_habits(identity) ? "setoption newgame" : "ucinewgame";
}

std::string position_command(Protocol protocol, const PositionText& position, std::string_view start_fen) {
  std::string command = "position startpos";
  if (!position.fen.empty() || protocol == Protocol::ucci) {
    command = formatted("position fen {}", position.fen.empty() ? start_fen : position.fen);
  }
  if (!position.moves.empty()) command += " moves";
  for (const std::string& move : position.moves) {
    command += ' ';
    command += protocol == Protocol::uci_ranks10 ? with_first_rank(move, 0, 1) : move;
  }
  return command;
}

std::string go_command(const EngineConfig& engine, const Identity& identity, const Clocks& clocks) {
  std::string command = "go";
  command +=
      engine.protocol == Protocol::ucci ? ucci_time_limits(engine, identity, clocks) : uci_time_limits(engine, clocks);
  if (engine.depth) command += formatted(" depth {}", *engine.depth);
  if (engine.nodes) command += formatted(" nodes {}", *engine.nodes);
  return command;
}

bool read_search_line(Protocol protocol, std::string_view line, Reply& reply) {
  const std::vector<std::string_view> words = split_words(line);
  if (words.empty()) return false;
  if (words[0] == "info") read_info(words, reply);
  if (words[0] != "bestmove") return words[0] == "nobestmove";
  reply.resigns = std::find(words.begin(), words.end(), "resign") != words.end();
  if (words.size() > 1 && words[1] != "(none)") {
    reply.move = protocol == Protocol::uci_ranks10 ? with_first_rank(words[1], 1, 0) : std::string(words[1]);
    // Rank 0 does not exist for this engine, so the referee must not take such a move for one of its own.
    if (protocol == Protocol::uci_ranks10 && reply.move == words[1]) reply.move += " (ranks 1-10)";
  }
  return true;
}

}  // namespace yueqi::match

#include "tools/match/engines/dialect.h"

#include <algorithm>

#include "engine/base/format.h"
#include "engine/base/text.h"
#include "tools/console/language.h"
#include "tools/console/printable.h"

namespace yueqi::match {
namespace {

// Fairy-Stockfish keeps two habits of UCI under UCCI: it counts milliseconds unasked, and starts a game with
// ucinewgame.
bool has_uci_habits(const Identity& identity) { return identity.has_option("UCI_Variant"); }

int ucci_time_unit(const EngineConfig& engine, const Identity& identity) {
  if (engine.time_unit) return static_cast<int>(engine.time_unit->count());
  return identity.has_option("usemillisec") || has_uci_habits(identity) ? 1 : 1000;
}

// An engine without Yueqi's option for the no-capture limit may have Pikafish's.
NamedValues rule_options_for(const Identity& identity, const Variant& variant, const RuleSettings& rules) {
  NamedValues options = traits_of(variant).rule_options(rules);
  for (auto& [name, value] : options) {
    if (name != "Quiet Round Limit" || identity.has_option(name)) continue;
    const bool is_off = value == "0";
    const char* other = is_off ? "Sixty Move Rule" : "Rule60MaxPly";
    if (!identity.has_option(other)) continue;
    name = other;
    value = is_off ? "false" : std::to_string(2 * std::stoi(value));
  }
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

}  // namespace

std::string option_command(Protocol protocol, const Identity& identity, const std::string& option,
                           const std::string& value) {
  const std::string name = identity.find_option(option).value_or(option);
  if (protocol == Protocol::ucci) return "setoption " + name + (value.empty() ? "" : " " + value);
  return "setoption name " + name + (value.empty() ? "" : " value " + value);
}

std::string_view greeting(Protocol protocol) { return protocol == Protocol::ucci ? "ucci" : "uci"; }

std::vector<std::string> setup_commands(const EngineConfig& engine, const Identity& identity, const Variant& variant,
                                        const RuleSettings& rules) {
  std::vector<std::string> commands;
  if (!traits_of(variant).is_standard) commands.push_back("variant " + variant.text());
  NamedValues implied = rule_options_for(identity, variant, rules);
  if (engine.protocol == Protocol::uci_ranks10) implied.emplace_back("UCI_Variant", "xiangqi");
  if (engine.ponder) implied.emplace_back("Ponder", "true");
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
      doubts.push_back(tr_error("lists no option {}; it is sent anyway", printable(name)));
  }
  const NamedValues usual = traits_of(variant).rule_options({});
  for (const auto& rule : rule_options_for(identity, variant, rules)) {
    if (!identity.has_option(rule.first) && std::ranges::count(usual, rule) == 0)
      doubts.push_back(tr_error("lists no option {}, so it may play by other rules than the referee's", rule.first));
  }
  if (engine.protocol == Protocol::uci && identity.has_option("UCI_Variant")) {
    doubts.push_back(tr_error("lists UCI_Variant, and such engines mostly need proto=uci-ranks10"));
  }
  const bool is_timed = engine.clock() || engine.move_time;
  if (engine.protocol == Protocol::ucci && is_timed && !engine.time_unit && ucci_time_unit(engine, identity) > 1) {
    doubts.push_back(
        tr_error("lists no option usemillisec, so its clock is sent in whole seconds; timeunit=ms changes that"));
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

std::string go_command(const EngineConfig& engine, const Identity& identity, const Clocks& clocks, bool ponders) {
  std::string command = ponders ? "go ponder" : "go";
  command +=
      engine.protocol == Protocol::ucci ? ucci_time_limits(engine, identity, clocks) : uci_time_limits(engine, clocks);
  if (engine.depth) command += formatted(" depth {}", *engine.depth);
  if (engine.nodes) command += formatted(" nodes {}", *engine.nodes);
  return command;
}

}  // namespace yueqi::match

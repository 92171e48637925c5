#include "tools/study/outside_search.h"

#include <algorithm>

#include "engine/base/text.h"
#include "engine/xiangqi/board/move_text.h"
#include "engine/xiangqi/search/score.h"
#include "protocol/games/xiangqi_referee.h"
#include "tools/study/outside_lines.h"

namespace yueqi::study {
namespace {

using match::EngineClient;
using match::EngineConfig;
using match::EngineFault;
using match::Protocol;

// The start of the game and all its moves, which the engine needs to see repetitions.
PositionText history_of(xiangqi::Game game) {
  std::vector<std::string> moves(game.length());
  for (auto move = moves.rbegin(); move != moves.rend(); ++move) {
    *move = to_text(game.ply().move);
    game.unmake();
  }
  return {game.fen(), moves};
}

EngineConfig with_limits(EngineConfig engine, const Limits& limits, std::size_t parts) {
  if (!engine.move_time && !engine.nodes && !engine.depth) {
    engine.move_time = limits.move_time;
    engine.nodes = limits.nodes;
    engine.depth = limits.depth;
  }
  const auto count = static_cast<std::int64_t>(parts);
  if (engine.move_time) engine.move_time = std::max(*engine.move_time / count, Milliseconds(1));
  if (engine.nodes) engine.nodes = std::max<std::int64_t>(*engine.nodes / count, 1);
  return engine;
}

// After this the engine has hung. Unless the user says so, a long search is no sign of that.
Milliseconds patience_with(const EngineConfig& engine) {
  constexpr std::int64_t fewest_nodes_a_millisecond = 20;
  constexpr std::int64_t longest = std::int64_t{1} << 40;
  const bool is_usual = engine.move_timeout == EngineConfig().move_timeout;
  if (engine.move_time) return *engine.move_time + (is_usual ? Milliseconds(10'000) : engine.move_timeout);
  const std::int64_t extra = is_usual ? engine.nodes.value_or(0) / fewest_nodes_a_millisecond : 0;
  return engine.move_timeout + Milliseconds(std::min(extra, longest));
}

// `only` is empty, or the first moves that the engine is told to keep to.
void send_search(EngineClient& client, const EngineConfig& engine, const Referee& position,
                 std::span<const std::string> only) {
  client.send(match::position_command(engine.protocol, history_of(xiangqi::game_of(position)), ""));
  client.synchronise();
  std::string go = go_command(engine, client.identity(), {});
  if (!only.empty() && engine.protocol == Protocol::ucci) {
    std::vector<std::string> banned = position.legal_moves();
    std::erase_if(banned, [&](const std::string& move) { return std::ranges::count(only, move) > 0; });
    client.send("banmoves " + join(banned));
  } else if (!only.empty()) {
    go += " searchmoves";
    for (const std::string& move : only)
      go += ' ' + (engine.protocol == Protocol::uci_ranks10 ? match::with_first_rank(move, 0, 1) : move);
  }
  client.send(go);
}

Report ask(EngineClient& client, const EngineConfig& engine, const Referee& position, std::span<const std::string> only,
           const SearchControl& control, const Reporter& reporter) {
  send_search(client, engine, position, only);
  OutsideLines lines(engine.protocol, position);
  match::Reply reply;
  const auto take = [&](std::string_view line) {
    if (lines.read(line) && reporter) reporter(lines.report(control.elapsed()));
    return read_search_line(engine.protocol, line, reply);
  };
  const Milliseconds patience = patience_with(engine);
  match::Deadline deadline = match::after(patience);
  for (bool is_told = false; !client.read_until(match::after(Milliseconds(25)), take);) {
    if (control.stopped() && !std::exchange(is_told, true)) {
      client.send("stop");
      deadline = match::after(std::chrono::seconds(2));
    }
    if (std::chrono::steady_clock::now() > deadline) {
      throw EngineFault(match::Ending::hang,
                        sentence("hung: no move within timeout={}", formatted("{:.3f} s", patience.count() / 1e3)));
    }
  }
  if (std::ranges::count(position.legal_moves(), reply.move) == 0)
    throw EngineFault(match::Ending::illegal_move,
                      sentence("gave {} for a move, which is not legal", quote(reply.move)));
  if (!lines.settle_on(reply.move)) throw EngineFault(match::Ending::illegal_move, sentence("gave no score"));
  Report report = lines.report(control.elapsed());
  if (report.nodes == 0) report.nodes = engine.nodes.value_or(0);
  return report;
}

// For an engine that cannot be kept to some moves: the position after each is searched instead.
Report ask_after_each(EngineClient& client, const Referee& position, std::span<const std::string> moves,
                      const Limits& limits, const SearchControl& control) {
  const EngineConfig engine = with_limits(client.config(), limits, moves.size());
  Report all;
  for (const std::string& move : moves) {
    const auto after = position.clone();
    after->play(move);
    Line line{1, 1, xiangqi::public_score(xiangqi::mate_score - 1), std::nullopt, {move}};
    if (!after->legal_moves().empty()) {
      const Report report = ask(client, engine, *after, {}, control, {});
      const Line& answer = report.lines[0];
      const int value = answer.score.value;
      line.depth = line.selective_depth = answer.depth + 1;
      line.score = xiangqi::public_score(xiangqi::from_table(-value, 1));
      line.moves.insert(line.moves.end(), answer.moves.begin(), answer.moves.end());
      all.nodes += report.nodes;
    }
    all.lines.push_back(std::move(line));
    if (control.stopped()) break;
  }
  std::ranges::stable_sort(all.lines, std::greater{}, [](const Line& line) { return line.score.value; });
  all.elapsed = control.elapsed();
  return all;
}

}  // namespace

void offer_option(EngineClient& client, const std::string& name, const std::string& value) {
  const match::Identity& identity = client.identity();
  const auto listed = identity.find_option(name);
  const auto is_it = [&](const auto& option) { return identity.find_option(option.first) == listed; };
  if (listed && std::ranges::none_of(client.config().options, is_it))
    client.send(match::option_command(client.config().protocol, identity, name, value));
}

Report search_outside(EngineClient& client, const Referee& position, const Limits& limits, const SearchControl& control,
                      const Reporter& reporter) {
  const std::vector<std::string> legal = position.legal_moves();
  const auto lists = [](const std::vector<std::string>& moves) {
    return [&moves](const std::string& move) { return std::ranges::count(moves, move) > 0; };
  };
  std::vector<std::string> allowed = legal;
  if (std::ranges::any_of(legal, lists(limits.search_moves)))
    std::erase_if(allowed, std::not_fn(lists(limits.search_moves)));
  std::erase_if(allowed, lists(limits.banned_moves));
  if (allowed.empty()) return {};

  const int line_count = std::max(limits.multi_pv, 1);
  offer_option(client, "MultiPV", std::to_string(line_count));
  const std::vector<std::string> only = allowed == legal ? std::vector<std::string>() : allowed;
  Report report = ask(client, with_limits(client.config(), limits, 1), position, only, control, reporter);
  if (!lists(allowed)(report.lines[0].moves[0])) report = ask_after_each(client, position, allowed, limits, control);
  std::erase_if(report.lines, [&](const Line& line) { return !lists(allowed)(line.moves[0]); });
  if (std::ssize(report.lines) > line_count) report.lines.resize(line_count);
  return report;
}

}  // namespace yueqi::study

#include "protocol/games/bench.h"

#include <array>

#include "engine/base/error.h"
#include "engine/base/files.h"
#include "engine/base/text.h"
#include "protocol/api/options.h"
#include "protocol/games/variant.h"
#include "vault/notation/position_line.h"

namespace yueqi {
namespace {

// Openings, middle games and endings from the engine's own games.
constexpr std::array bench_positions{
    "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w",
    "1nbakabnr/2c6/rc7/p1p1p1p1p/9/9/P1P1P1P1P/5C1CN/4A4/RNB1KAB1R w",
    "r1bakabnr/9/2n1c4/p1p1p1p1p/9/1c7/P1P1P1P1P/4CC2B/4A4/RNB1KA1NR w",
    "r2akabr1/9/b1n1c1n2/p1p1p1p1p/9/8P/P1P1P1P2/1CN1C1Nc1/9/1RBAKAB1R b",
    "3ak1br1/4a4/1c2b1n2/3Rp1R1p/6p2/2p6/n1P1P1r1P/NC2C4/4N4/2BAKABc1 w",
    "2r1kabr1/4a4/2n1b4/p1p2R2p/2c1p1p2/1CB6/P5P1P/4N1N2/4C4/3AKAB2 b",
    "1rb1ka3/4a4/4c4/p3pPR1p/2p6/9/P1Prn3P/B3C1C2/4A4/R2AK1B2 b",
    "rn2kab2/4a4/b3c1R2/p1c3p2/9/4C4/P1P1P1P1P/2N6/4N2r1/R1BAKAB2 b",
    "1rbakab2/9/9/prR4R1/4p1p1p/4c3c/P1P1N1P2/4B1N2/4A4/2BAK4 b",
    "2bak4/4a4/4b1n2/1N2p4/2r6/9/P6R1/4B4/4A4/2B1KA3 w",
    "3aka3/9/b8/8p/pcb6/1R6P/9/2r6/4A4/2BA1KB2 w",
    "2b1ka3/9/2P4R1/9/9/9/2r3p2/B8/4A4/2BAK4 w",
};

std::vector<PositionText> positions_in(std::string_view text) {
  std::vector<PositionText> positions;
  for_each_line(without_bom(text), [&](std::string_view line, int /*number*/) {
    if (trim(line).empty()) return;
    referee_at({}, positions.emplace_back(vault::parse_position_line(line)));
  });
  if (positions.empty()) fail("it holds no position");
  return positions;
}

}  // namespace

BenchPlan parse_bench(std::span<const std::string_view> words, const std::function<PositionText()>& current) {
  constexpr int deepest = 30;
  BenchPlan plan;
  if (words.size() == 1) plan.limits.depth = parse_in_range(words[0], 1, deepest, "bench depth");
  if (words.size() <= 1) return plan;

  const auto word = [&](std::size_t at, std::string_view usual) { return at < words.size() ? words[at] : usual; };
  const auto number_for = [&](std::string_view name, std::size_t at) {
    const Option& option = *parse_option_change(name).option;
    return parse_in_range(words[at], option.lowest, option.highest, name);
  };
  plan.settings.hash_megabytes = number_for("Hash", 0);
  plan.settings.threads = number_for("Threads", 1);
  const std::string_view kind = word(4, "depth");
  if (words.size() > 5 || (kind != "depth" && kind != "nodes" && kind != "movetime"))
    fail("bench ends with depth, nodes or movetime, not {}", quote(join(words.subspan(4))));
  const int limit =
      words.size() > 2 ? parse_in_range(words[2], 1, kind == "depth" ? deepest : INT32_MAX, kind) : signature_depth;
  plan.limits = kind == "depth"   ? Limits{.depth = limit}
                : kind == "nodes" ? Limits{.nodes = limit}
                                  : Limits{.move_time = Milliseconds(limit)};
  const std::string_view source = word(3, "default");
  if (source == "current") plan.positions = {current()};
  if (source != "current" && source != "default") plan.positions = parse_file(to_path(source), 16 << 20, positions_in);
  plan.ends_as_pikafish = true;
  return plan;
}

std::uint64_t bench(BenchPlan plan, SearchControl& control, const std::function<void(std::string)>& write_line) {
  plan.settings.use_vault = false;
  if (plan.positions.empty()) {
    for (const char* fen : bench_positions) plan.positions.push_back({fen, {}});
  }
  const auto player = make_player({}, plan.settings);
  Report total;
  for (const PositionText& position : plan.positions) {
    const auto referee = referee_at({}, position);
    player->new_game();
    const Milliseconds before = control.elapsed();
    // All searches share the one clock.
    Limits limits = plan.limits;
    if (limits.move_time) *limits.move_time += before;
    const Report report = player->search(*referee, limits, control, {});
    if (control.stopped()) fail("bench was stopped before its count was whole");
    total.nodes += report.nodes;
    total.elapsed += control.elapsed() - before;
    write_line(formatted("{:>9} {} {}", report.nodes, report.lines.empty() ? "(none)" : report.lines[0].moves[0],
                         position.moves.empty() && !position.fen.empty() ? position.fen : referee->fen()));
  }
  write_line(formatted("{} nodes {} nps", total.nodes, total.nodes_per_second()));
  if (plan.ends_as_pikafish) {
    write_line(formatted("Total time (ms) : {}", total.elapsed.count()));
    write_line(formatted("Nodes searched  : {}", total.nodes));
    write_line(formatted("Nodes/second    : {}", total.nodes_per_second()));
  }
  return total.nodes;
}

}  // namespace yueqi

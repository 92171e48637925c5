#include "protocol/games/bench.h"

#include <array>

#include "engine/base/error.h"
#include "protocol/games/variant.h"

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

}  // namespace

std::uint64_t bench(Settings settings, int depth, SearchControl& control,
                    const std::function<void(std::string)>& write_line) {
  settings.use_vault = false;
  const auto player = make_player({}, settings);
  Limits limits;
  limits.depth = depth;
  Report total;
  for (const char* fen : bench_positions) {
    player->new_game();
    const Milliseconds before = control.elapsed();
    const Report report = player->search(*referee_at({}, {fen, {}}), limits, control, {});
    if (control.stopped()) fail("bench was stopped before its count was whole");
    total.nodes += report.nodes;
    total.elapsed += report.elapsed - before;
    write_line(formatted("{:>9} {} {}", report.nodes, report.lines.at(0).moves.at(0), fen));
  }
  write_line(formatted("{} nodes {} nps", total.nodes, total.nodes_per_second()));
  return total.nodes;
}

}  // namespace yueqi

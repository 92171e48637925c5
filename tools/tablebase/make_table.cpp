#include "tools/tablebase/make_table.h"

#include "engine/base/error.h"
#include "tools/tablebase/census.h"
#include "tools/tablebase/packing.h"
#include "tools/tablebase/perpetual.h"
#include "tools/tablebase/reporter.h"

namespace yueqi::xiangqi::tablebase {
namespace {

constexpr std::size_t smaller_tables_cache = 8 << 20;

double fixed_memory(Material material) {
  const int width = slot_count(runner_of(material));
  // The rule takes two sets a row and then, in their place, a graph.
  const int for_the_rule = material.both_armed() ? 3 * RowSets::bytes_per_row : 0;
  return smaller_tables_cache +
         Layout::indices_of(material) / width * (Retrograde::bytes_per_row(width) + for_the_rule);
}

// Each round takes one kind of offence, so that the winner's replies in a loop keep to it.
ForbiddenMoves apply_repetition_rule(Retrograde& known, Header& header) {
  const std::vector<Offence> offences = offences_in(header.material);
  ForbiddenMoves all;
  for (std::size_t next = 0; next < offences.size();) {
    const ForbiddenMoves moves = find_forbidden_moves(known, offences[next++]);
    if (moves.empty()) continue;
    const int step = known.lose(moves);
    known.propagate();
    if (all.empty()) header.first_rule_step = step;
    all.insert(all.end(), moves.begin(), moves.end());
    next = 0;
  }
  return all;
}

}  // namespace

double disk_needed(Material material) {
  const double per_index = material.attackers() == 1 ? 0.4 : 1.25;
  return 16384 + per_index * Layout::indices_of(material);
}

double memory_needed(Material material) {
  // Larger tables with both sides armed have many rounds of the rule, with their moves and their long distances.
  const double for_rounds = material.both_armed() && material.attackers() > 2 ? 1.25 : 0;
  return fixed_memory(material) + for_rounds * Layout::indices_of(material);
}

std::string make_table(Material material, const TableFolder& smaller, const std::filesystem::path& folder,
                       ThreadPool& pool, double memory, const std::function<void(const Sentence&)>& progress) {
  const Layout layout(material);
  const Rows rows(layout);
  const BlockCache cache(smaller_tables_cache);
  const Captures captures(layout, smaller, cache);
  Header header{material};
  if (material.both_armed()) header.rule = RepetitionRule::asian;

  Spill spill(folder);
  Sentence stage;
  const auto show_ply = [&](int ply) { progress(sentence("{}, ply {}", stage, ply)); };
  const auto check_memory = [&](std::uint64_t extra) {
    if (fixed_memory(material) + static_cast<double>(extra) <= memory) return;
    fail("{} has so many distances over 254 that it needs more than the {} of memory allowed", material.name(),
         size_text(memory));
  };
  auto known = std::make_unique<Retrograde>(rows, captures, pool, Retrograde::Listener{show_ply, check_memory});
  const auto pack = [&](Metric metric) {
    progress(sentence("compressing"));
    header.wide[static_cast<int>(metric)] = known->codes(Side::red).is_wide();
    return pack_planes(*known, metric, spill);
  };

  stage = sentence("distance to conversion");
  known->start(Metric::conversion);
  known->propagate();
  note_longest_wins(*known, Metric::conversion, header);
  stage = sentence("perpetual check and chase");
  ForbiddenMoves forbidden = apply_repetition_rule(*known, header);
  header.uses_rule = !forbidden.empty() || captures.uses_rule();
  count_results(*known, header);
  const std::vector<Spill::Ticket> conversion = pack(Metric::conversion);

  // Where no capture decides anything, the two distances are the same.
  if (captures.highest_code() > 0 || !forbidden.empty()) {
    stage = sentence("distance to mate");
    known->start(Metric::mate);
    known->propagate(std::move(forbidden));
  }
  note_longest_wins(*known, Metric::mate, header);
  header.highest_mate_code = known->highest_code();
  std::vector<Spill::Ticket> blocks = pack(Metric::mate);
  known.reset();
  blocks.insert(blocks.end(), conversion.begin(), conversion.end());
  return table_bytes(header, spill.take(blocks));
}

}  // namespace yueqi::xiangqi::tablebase

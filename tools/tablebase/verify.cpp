#include "tools/tablebase/verify.h"

#include <thread>

#include "engine/base/error.h"
#include "engine/base/random.h"
#include "engine/base/text.h"
#include "engine/xiangqi/tablebase/offences.h"
#include "engine/xiangqi/tablebase/table_folder.h"
#include "engine/xiangqi/tablebase/tablebases.h"
#include "tools/tablebase/geometry.h"
#include "tools/tablebase/parallel.h"

namespace yueqi::xiangqi::tablebase {
namespace {

constexpr std::uint64_t indices_per_chunk = 1 << 14;

Sentence entry_text(const TableProbe& probe) {
  if (probe.result == TableResult::draw) return sentence("a draw");
  return probe.result == TableResult::win ? sentence("a win with mate in {} and {} steps", probe.dtm, probe.steps)
                                          : sentence("a loss with mate in {} and {} steps", probe.dtm, probe.steps);
}

class EntryCheck {
 public:
  EntryCheck(const Tablebases& tablebases, RepetitionRule rule) : tablebases_(tablebases), rule_(rule) {}

  // Throws Error if the entry does not follow from its children.
  void operator()(Position position) const {
    const TableProbe stored = probe(position);
    TableProbe win{TableResult::win, INT_MAX, 0, INT_MAX};
    TableProbe loss{TableResult::loss};
    bool draws = false;
    bool offends = false;
    for (const Move move : legal_moves(position)) {
      const Piece captured = position.make(move);
      const TableProbe child = probe(position);
      position.unmake(move, captured);
      const bool quiet = captured == Piece::none;
      if (child.result == TableResult::draw) {
        draws = true;
      } else if (child.result == TableResult::loss) {
        win.dtm = std::min(win.dtm, child.dtm + 1);
        win.steps = std::min(win.steps, quiet ? child.steps + 1 : 1);
      } else if (stored.by_rule && quiet && child.steps == stored.steps + 1 && checks_or_chases(position, move)) {
        offends = true;
      } else {
        loss.dtm = std::max(loss.dtm, child.dtm + 1);
        loss.steps = std::max(loss.steps, quiet ? child.steps + 1 : 2);
      }
    }
    // A side that may not go on checking or chasing starts a round of its own, after all its other moves' rounds.
    if (offends) {
      loss.dtm = std::max(loss.dtm, 2);
      loss.steps = std::max(loss.steps, stored.steps);
    }

    const TableProbe expected = win.dtm != INT_MAX ? win : draws ? TableProbe{} : loss;
    if (stored.result == expected.result && stored.dtm == expected.dtm && stored.steps == expected.steps) return;
    fail("{} is stored as {}, but its moves give {}", to_fen(position), entry_text(stored), entry_text(expected));
  }

 private:
  TableProbe probe(const Position& position) const {
    if (const auto found = tablebases_.probe(position, rule_)) return *found;
    fail("the table {} is missing or damaged", Material(position.pieces()).canonical().name());
  }

  const Tablebases& tablebases_;
  RepetitionRule rule_;
};

// Returns the number of positions.
std::uint64_t verify_table(const Tablebases& tablebases, const Table& table, std::uint64_t sample, ThreadPool& pool,
                           const Reporter& reporter) {
  if (!table.is_whole()) throw Error(table.damage());
  const Layout& layout = table.layout();
  const EntryCheck check(tablebases, table.header().rule.value_or(RepetitionRule::asian));
  const std::uint64_t stride = sample == 0 ? 1 : (layout.indices() - 1) / sample + 1;
  const std::uint64_t count = layout.indices() / stride;
  const std::thread::id reporting_thread = std::this_thread::get_id();
  std::atomic<std::uint64_t> positions = 0;
  std::atomic<bool> failed = false;

  for_each_chunk(pool, count, indices_per_chunk, [&](std::uint64_t begin, std::uint64_t end) {
    if (std::this_thread::get_id() == reporting_thread) {
      reporter.progress(sentence("{}: {}%", layout.material().name(), 100 * begin / count));
    }
    std::uint64_t checked = 0;
    for (std::uint64_t at = begin; at < end && !failed; ++at) {
      const std::uint64_t number = at * stride + Random(at).below(stride);
      Men men = layout.men_in(number / layout.width());
      men.add(Side::red, layout.runner(), point_in_slot(layout.runner(), static_cast<int>(number % layout.width())));
      if (size_of(occupied_by(men)) != men.size()) continue;
      for (const Side side : both_sides) {
        const Position position = men.position(side);
        if (checkers_of(position, ~side) != 0) continue;
        try {
          check(position);
        } catch (const Error&) {
          failed = true;
          throw;
        }
        ++checked;
      }
    }
    positions += checked;
  });
  return positions;
}

}  // namespace

void verify(const VerifyOptions& options, const Reporter& reporter) {
  const Tablebases tablebases(options.folder);
  std::vector<const Table*> chosen = tablebases.folder().tables();
  if (!options.materials.empty()) chosen.clear();
  const auto name_left_out = [&] {
    for (const Sentence& line : tablebases.left_out()) reporter.warning(sentence("left out {}", line));
  };
  for (const std::string& name : options.materials) {
    const Material material = Material::parse(name).canonical();
    chosen.push_back(tablebases.folder().find(material));
    if (chosen.back() != nullptr) continue;
    name_left_out();
    fail("{} has no table {}", options.folder, material.name());
  }

  ThreadPool pool(options.threads);
  std::size_t wrong = 0;
  for (const Table* table : chosen) {
    const std::string name = table->header().material.name();
    try {
      const std::uint64_t positions = verify_table(tablebases, *table, options.sample, pool, reporter);
      reporter.output(sentence("{}: ok, {} checked", name, plural(positions, "{} position", "{} positions")));
    } catch (const Error& error) {
      ++wrong;
      reporter.output(sentence("{}: failed: {}", name, error));
    }
  }
  name_left_out();
  if (wrong > 0) fail("{} of {} failed", wrong, table_count(chosen.size()));
  if (const std::size_t files = tablebases.left_out().size(); files > 0)
    throw Error(plural(files, "{} file left out", "{} files left out"));
  if (chosen.empty()) fail("{} holds no table", options.folder);
  reporter.output(sentence("{} verified", table_count(chosen.size())));
}

}  // namespace yueqi::xiangqi::tablebase

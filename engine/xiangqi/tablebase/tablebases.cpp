#include "engine/xiangqi/tablebase/tablebases.h"

#include <algorithm>

#include "engine/base/files.h"
#include "engine/xiangqi/tablebase/block_cache.h"
#include "engine/xiangqi/tablebase/table_folder.h"

namespace yueqi::xiangqi {
namespace {

// Opening reads the smallest files whole, up to this size in all. Every block is also checked before it is used.
constexpr std::uint64_t bytes_checked_at_once = 32 << 20;

}  // namespace

Tablebases::Tablebases(std::string_view folder, int cache_megabytes)
    : folder_(std::make_unique<tablebase::TableFolder>(to_path(folder))),
      cache_(std::make_unique<tablebase::BlockCache>(static_cast<std::size_t>(std::max(cache_megabytes, 0)) << 20)) {
  std::vector<const tablebase::Table*> found = folder_->tables();
  std::ranges::sort(found, {}, &tablebase::Table::file_size);
  std::uint64_t bytes = 0;
  for (const tablebase::Table* table : found) {
    bytes += table->file_size();
    if (bytes <= bytes_checked_at_once && !table->is_whole()) continue;
    most_attackers_ = std::max(most_attackers_, table->header().material.attackers());
  }
}

Tablebases::~Tablebases() = default;

int Tablebases::size() const { return static_cast<int>(folder_->tables().size()); }

Sentences Tablebases::left_out() const { return folder_->left_out(); }

std::optional<TableProbe> Tablebases::probe(const Position& position, RepetitionRule rule) const noexcept {
  using tablebase::Metric;
  if (has_no_attackers(position)) return TableProbe{};
  const tablebase::Material material(position.pieces());
  const bool swap = !material.is_canonical();
  const tablebase::Table* table = folder_->find(swap ? material.swapped() : material);
  if (table == nullptr) return std::nullopt;

  // Under another rule set only a win that never needs a repetition still stands.
  const tablebase::Header& header = table->header();
  const bool other_rule = header.rule && *header.rule != rule;
  if (other_rule && header.uses_rule) return std::nullopt;

  const tablebase::Spot spot = table->layout().locate(tablebase::Men(position), swap);
  const Side side = swap ? ~position.side_to_move() : position.side_to_move();
  const auto mate = cache_->read(*table, Metric::mate, side, spot);
  if (!mate || (*mate == 0 && other_rule)) return std::nullopt;
  if (*mate == 0) return TableProbe{};
  const auto conversion = cache_->read(*table, Metric::conversion, side, spot);
  if (!conversion) return std::nullopt;

  TableProbe probe{tablebase::is_loss(*mate) ? TableResult::loss : TableResult::win};
  probe.dtm = *mate - 1;
  probe.steps = *conversion - 1;
  probe.by_rule = header.first_rule_step != 0 && probe.steps >= header.first_rule_step;
  probe.dtc = probe.by_rule ? std::min(probe.steps, probe.dtm) : probe.steps;
  probe.exact_dtm = !header.uses_rule;
  return probe;
}

}  // namespace yueqi::xiangqi

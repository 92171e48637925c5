#include "engine/checkers/race/race_table.h"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <cstring>

#include "engine/base/error.h"
#include "engine/checkers/rules/move_generation.h"

namespace yueqi::checkers {
namespace {

constexpr int first_progress = 2;
constexpr std::size_t entry_count = 13'123'110;  // 28 choose 10

}  // namespace

void RaceTable::Release::operator()(std::uint8_t* memory) const { std::free(memory); }

void RaceTable::prepare() {
  // calloc hands out untouched zero pages, so this takes no time from a clock.
  entries_.reset(static_cast<std::uint8_t*>(std::calloc(entry_count, 1)));
  if (!entries_) fail("cannot allocate the race table of {} MB", entry_count >> 20);
  Mask goal = 0;
  for (const Cell cell : star.cells) {
    if (!star.diamond[Army::one].contains(cell) || progress_of(Army::one, cell) < first_progress) continue;
    bits_[cell] = Mask{1} << cells_.size();
    cells_.push_back(cell);
    region_.insert(cell);
    if (in_goal(Army::one, cell)) goal |= bits_[cell];
  }
  for (Mask low = 0; low < 1 << half_bits; ++low) {
    auto& alike = lows_[std::popcount(low)];
    low_ranks_.push_back(alike.size());
    alike.push_back(low);
  }
  high_ranks_.push_back(0);
  for (Mask high = 0; high < 1 << half_bits; ++high) {
    const int missing = full_army - std::popcount(high);
    high_ranks_.push_back(high_ranks_.back() + (missing >= 0 ? lows_[missing].size() : 0));
  }
  entries_[rank(goal)] = 1;
}

void RaceTable::grow(int wanted_radius, const Interrupt& interrupt) {
  while (radius_ < std::min(wanted_radius, full_radius) && !interrupt()) {
    if (!entries_) prepare();
    expand_block(next_high_);
    next_high_ = (next_high_ + 1) % (1 << half_bits);
    if (next_high_ == 0) ++radius_;
  }
}

// Expands the positions on the rim that share their high bits.
void RaceTable::expand_block(Mask high) {
  const std::uint8_t* const first = entries_.get() + high_ranks_[high];
  const std::uint8_t* const last = entries_.get() + high_ranks_[high + 1];
  for (const std::uint8_t* entry = first; entry != last; ++entry) {
    entry = static_cast<const std::uint8_t*>(std::memchr(entry, radius_ + 1, last - entry));
    if (entry == nullptr) break;
    const Mask mask = high << half_bits | lows_[full_army - std::popcount(high)][entry - first];
    if (mask <= mirrored(mask)) expand(mask);
  }
}

RaceTable::Mask RaceTable::mirrored(Mask mask) const {
  Mask image = 0;
  for (; mask != 0; mask &= mask - 1) image |= bits_[star.mirror[cells_[std::countr_zero(mask)]]];
  return image;
}

// Every move can be played backwards, so the positions one move further from the goal are among those one move away.
void RaceTable::expand(Mask mask) {
  std::array<Cell, full_army> men{};
  CellSet occupied;
  Mask rest = mask;
  for (Cell& man : men) {
    man = cells_[std::countr_zero(rest)];
    occupied.insert(man);
    rest &= rest - 1;
  }
  // What is possible with the side corners closed is possible with them open.
  const Rules rules{.corners = Rules::Corners::closed};
  for (const Move move : MoveList(HopMap(occupied, rules, Army::one), men)) {
    // A move that leaves the table's cells stands for no move at all.
    const Mask change = bits_[target(move)] == 0 ? 0 : bits_[origin(move)] | bits_[target(move)];
    std::uint8_t& entry = entries_[rank(mask ^ change)];
    if (entry == 0) entry = entries_[rank(mirrored(mask ^ change))] = radius_ + 2;
  }
}

std::size_t RaceTable::count_at(int distance) const {
  return entries_ ? std::count(entries_.get(), entries_.get() + entry_count, distance + 1) : 0;
}

std::optional<int> RaceTable::distance(const CellSet& men, int within) const {
  if (!entries_ || !men.without(region_).empty()) return std::nullopt;
  Mask mask = 0;
  men.for_each([&](Cell cell) { mask |= bits_[cell]; });
  const int entry = entries_[rank(mask)];
  return entry == 0 ? within + 1 : std::min(entry - 1, within + 1);
}

}  // namespace yueqi::checkers

#include "engine/checkers/race/transfer.h"

#include <algorithm>
#include <bit>
#include <optional>
#include <vector>

#include "engine/checkers/race/beam.h"

namespace yueqi::checkers {
namespace {

// Only a position that has come far in few moves can meet its image, whatever its spread.
constexpr Beam::Weights transfer_weights = {.distance = 16, .sideways = 1, .spread = 0};

Cell upside_down(Cell cell) { return star.view[Army::four][cell]; }

// The same for a position and its mirror image, as the beam keeps only one of the two.
std::uint64_t upside_down_key(const CellSet& men) {
  std::uint64_t key = 0;
  std::uint64_t mirror_key = 0;
  men.for_each([&](Cell cell) {
    key ^= star.key[upside_down(cell)];
    mirror_key ^= star.key[star.mirror[upside_down(cell)]];
  });
  return key + mirror_key;
}

// The places of one layer's states, by key.
class LayerIndex {
 public:
  explicit LayerIndex(std::size_t size = 0) : slots_(std::bit_ceil(2 * size + 1)) {}

  void insert(std::uint64_t key, std::size_t place) {
    slots_[slot_of(key)] = {check_of(key), static_cast<std::uint32_t>(place)};
  }
  std::optional<std::size_t> find(std::uint64_t key) const {
    const Slot& slot = slots_[slot_of(key)];
    return slot.check == 0 ? std::nullopt : std::optional<std::size_t>(slot.place);
  }

 private:
  struct Slot {
    std::uint32_t check = 0;
    std::uint32_t place = 0;
  };

  static std::uint32_t check_of(std::uint64_t key) { return key >> 32 | 1; }
  std::size_t slot_of(std::uint64_t key) const {
    std::size_t slot = key & (slots_.size() - 1);
    while (slots_[slot].check != 0 && slots_[slot].check != check_of(key)) slot = (slot + 1) & (slots_.size() - 1);
    return slot;
  }

  std::vector<Slot> slots_;
};

// The first half, and then the second backwards and upside down. Empty if that is against the rules.
Plan join(const Course& course, const Plan& first, const Plan& second) {
  for (const bool mirror : {false, true}) {
    const auto image = [&](Cell cell) { return upside_down(mirror ? star.mirror[cell] : cell); };
    Plan plan = first;
    std::for_each(second.rbegin(), second.rend(),
                  [&](Move move) { plan.push_back(make_move(image(target(move)), image(origin(move)))); });
    if (course.is_solved_by(plan)) return plan;
  }
  return {};
}

// A plan through a state of the newest layer and one of the layer that `index` holds.
Plan meet(const Course& course, const Beam& beam, const LayerIndex& index, int index_depth,
          const Interrupt& interrupt) {
  for (std::size_t place = 0; place < beam.layer().size(); ++place) {
    if (place % 1024 == 0 && interrupt()) break;
    const auto partner = index.find(upside_down_key(beam.layer()[place].men));
    if (!partner) continue;
    Plan plan = join(course, beam.plan_to(beam.depth(), place), beam.plan_to(index_depth, *partner));
    if (!plan.empty()) return plan;
  }
  return {};
}

LayerIndex index_layer(const Beam& beam, const Interrupt& interrupt) {
  LayerIndex index(beam.layer().size());
  for (std::size_t place = 0; place < beam.layer().size(); ++place) {
    if (place % 1024 == 0 && interrupt()) break;
    index.insert(beam.layer()[place].key + beam.layer()[place].mirror_key, place);
  }
  return index;
}

// Far from the middle of the board, no position can be the image of another.
bool nears_middle(const Beam& beam) {
  int progress = 0;
  beam.layer().front().men.for_each([&](Cell cell) { progress += progress_of(Army::one, cell); });
  return progress > -15;
}

}  // namespace

Plan find_transfer(const Course& course, std::span<const Move> first_moves, std::size_t width,
                   std::size_t length_to_beat, std::uint64_t& nodes, const Interrupt& interrupt) {
  Beam beam(course, transfer_weights, first_moves, width);
  LayerIndex index;
  const auto shorter = [&](int length) { return static_cast<std::size_t>(length) < length_to_beat; };
  while (shorter(2 * beam.depth() + 1) && beam.advance(nodes, interrupt)) {
    if (!nears_middle(beam)) continue;
    Plan plan = meet(course, beam, index, beam.depth() - 1, interrupt);
    if (plan.empty() && shorter(2 * beam.depth())) {
      index = index_layer(beam, interrupt);
      plan = meet(course, beam, index, beam.depth(), interrupt);
    }
    if (!plan.empty()) return plan;
  }
  return {};
}

}  // namespace yueqi::checkers

// Cells, armies and moves of Chinese checkers.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace yueqi::checkers {

constexpr int grid_size = 17;
constexpr int cell_count = 121;
constexpr int army_count = 6;
constexpr int full_army = 10;

// A hop keeps the parity of both row and column, so the star falls into four lattices that no chain of hops leaves.
// Each fits one 64-bit word, and a cell is 64 * lattice + 7 * (row / 2) + column / 2.
enum class Cell : std::uint8_t { none = 0 };
constexpr int lattice_count = 4;

// Numbered clockwise from the top corner. Users see them as 1 to 6.
enum class Army : std::uint8_t { one, two, three, four, five, six };
constexpr std::array<Army, army_count> all_armies = {Army::one,  Army::two,  Army::three,
                                                     Army::four, Army::five, Army::six};

// Where a man starts and ends; the hops between do not matter.
enum class Move : std::uint16_t { none = 0, pass = 0x0101, resign = 0x0202 };

constexpr int index(Cell cell) { return static_cast<int>(cell); }
constexpr int index(Army army) { return static_cast<int>(army); }
constexpr int number_of(Army army) { return index(army) + 1; }
constexpr Army clockwise(Army army, int corners) { return static_cast<Army>((index(army) + corners) % army_count); }
constexpr Army opposite(Army army) { return clockwise(army, 3); }

// A bit for each army.
using ArmySet = unsigned;
constexpr ArmySet only(Army army) { return 1U << index(army); }
constexpr bool is_among(Army army, ArmySet armies) { return (armies & only(army)) != 0; }
constexpr Army first_of(ArmySet armies) { return static_cast<Army>(std::countr_zero(armies)); }

constexpr int lattice_of(Cell cell) { return index(cell) >> 6; }
constexpr std::uint64_t bit_of(Cell cell) { return std::uint64_t{1} << (index(cell) & 63); }

constexpr Move make_move(Cell from, Cell to) { return static_cast<Move>(index(from) << 8 | index(to)); }
constexpr Cell origin(Move move) { return static_cast<Cell>(static_cast<int>(move) >> 8); }
constexpr Cell target(Move move) { return static_cast<Cell>(static_cast<int>(move) & 255); }
constexpr bool moves_a_man(Move move) { return origin(move) != target(move); }
constexpr Move reversed(Move move) { return make_move(target(move), origin(move)); }

// An array indexed by one of the types above.
template <typename Key, typename Value, int Size>
struct Table {
  std::array<Value, Size> values{};

  constexpr Value& operator[](Key key) { return values[index(key)]; }
  constexpr const Value& operator[](Key key) const { return values[index(key)]; }
};
template <typename Value>
using ByCell = Table<Cell, Value, 256>;
template <typename Value>
using ByArmy = Table<Army, Value, army_count>;

// Calls `visit` with each cell in one lattice's word.
template <typename Visitor>
constexpr void for_each_cell(int lattice, std::uint64_t bits, const Visitor& visit) {
  for (; bits != 0; bits &= bits - 1) visit(static_cast<Cell>(64 * lattice + std::countr_zero(bits)));
}

struct CellSet {
  std::array<std::uint64_t, lattice_count> words{};

  constexpr bool contains(Cell cell) const { return (words[lattice_of(cell)] & bit_of(cell)) != 0; }
  constexpr void insert(Cell cell) { words[lattice_of(cell)] |= bit_of(cell); }
  constexpr void toggle(Cell cell) { words[lattice_of(cell)] ^= bit_of(cell); }
  constexpr int size() const {
    int count = 0;
    for (const std::uint64_t word : words) count += std::popcount(word);
    return count;
  }
  constexpr bool empty() const { return (words[0] | words[1] | words[2] | words[3]) == 0; }

  constexpr CellSet operator&(const CellSet& other) const {
    return {
        {words[0] & other.words[0], words[1] & other.words[1], words[2] & other.words[2], words[3] & other.words[3]}};
  }
  constexpr CellSet operator|(CellSet other) const {
    for (int lattice = 0; lattice < lattice_count; ++lattice) other.words[lattice] |= words[lattice];
    return other;
  }
  constexpr CellSet without(const CellSet& other) const {
    return *this & CellSet{{~other.words[0], ~other.words[1], ~other.words[2], ~other.words[3]}};
  }
  constexpr bool operator==(const CellSet&) const = default;

  template <typename Visitor>
  constexpr void for_each(const Visitor& visit) const {
    for (int lattice = 0; lattice < lattice_count; ++lattice) for_each_cell(lattice, words[lattice], visit);
  }
};

}  // namespace yueqi::checkers

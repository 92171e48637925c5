#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <span>

#include "engine/checkers/rules/star.h"

namespace yueqi::checkers {

// The board, each army's list of men, and whose turn it is. The armies with men on the board, and those that have
// resigned, are the seats; they play in ascending order.
class Position {
 public:
  // For an empty cell and an army that is not yet full.
  void place(Army army, Cell cell);
  void set_mover(Army army) { mover_ = army; }

  Army mover() const { return mover_; }
  Army after(Army army) const { return next_[army]; }
  std::span<const Army> seats() const { return {seats_.data(), seat_count_}; }
  int seat_count() const { return seat_count_; }
  ArmySet seated() const { return seated_; }
  // Counted from 0, for an army that plays.
  int seat_of(Army army) const { return seat_numbers_[army]; }
  // 0 for the mover.
  int plies_until(Army army) const {
    const int plies = seat_of(army) - seat_of(mover_);
    return plies < 0 ? plies + seat_count_ : plies;
  }
  // Two armies from opposite corners, and no other.
  bool is_face_to_face() const { return seated() == (only(mover_) | only(opposite(mover_))); }

  std::span<const Cell> men(Army army) const { return {men_[army].data(), sizes_[army]}; }
  const CellSet& occupied() const { return occupied_; }
  bool holds(Cell cell, Army army) const { return board_[cell] >> 4 == number_of(army); }
  std::optional<Army> owner(Cell cell) const {
    return board_[cell] == 0 ? std::nullopt : std::optional(static_cast<Army>((board_[cell] >> 4) - 1));
  }
  std::uint64_t key() const { return key_ + 0x9E3779B97F4A7C15 * index(mover_); }

  // The sum over the army's men.
  int progress(Army army) const { return progress_[army]; }
  int men_in_goal(Army army) const { return arrived_[army]; }
  // Full, with at least one of the army's own men in it.
  bool goal_is_full(Army army) const { return arrived_[army] > 0 && star.goal[army].without(occupied_).empty(); }
  // An army of fewer than ten men also finishes when all of them are in.
  bool has_finished(Army army) const { return arrived_[army] == sizes_[army] || goal_is_full(army); }

  // In a game that plays on (see sides.h), the armies that have finished, in that order.
  std::span<const Army> finishers() const { return {finishers_.data(), finisher_count_}; }
  ArmySet retired() const { return retired_; }
  bool is_retired(Army army) const { return is_among(army, retired_); }
  void retire(Army army) {
    finishers_[finisher_count_++] = army;
    retired_ |= only(army);
    key_ ^= finisher_key(army);
  }

  // The armies that have resigned, in that order. They have no men, count as retired, and keep their seats.
  std::span<const Army> resigners() const { return {resigners_.data(), resigner_count_}; }
  bool has_resigned(Army army) const { return sizes_[army] == 0 && is_retired(army); }
  // Takes its men off, and leaves the turn where it is.
  void resign(Army army);
  // The position of those who play on, as if the others had never had a seat.
  Position without_resigners() const;

  // Moves one of the army's men, and leaves the turn where it is.
  void shift(Army army, Move move) {
    const Cell from = origin(move);
    const Cell to = target(move);
    men_[army][board_[from] & 15] = to;
    board_[to] = board_[from];
    board_[from] = 0;
    occupied_.toggle(from);
    occupied_.toggle(to);
    key_ ^= key_of(army, from) ^ key_of(army, to);
    progress_[army] += gain_of(army, move);
    arrived_[army] += in_goal(army, to) - in_goal(army, from);
  }
  void make(Move move) {
    if (move != Move::pass) shift(mover_, move);
    mover_ = next_[mover_];
  }
  void unmake(Move move) {
    mover_ = previous_[mover_];
    if (move != Move::pass) shift(mover_, reversed(move));
  }

 private:
  static std::uint64_t key_of(Army army, Cell cell) { return std::rotl(star.key[cell], 11 * index(army)); }
  static std::uint64_t finisher_key(Army army) { return 0xC2B2AE3D27D4EB4F * number_of(army); }
  void seat_armies();

  CellSet occupied_;
  std::uint64_t key_ = 0;
  ByCell<std::uint8_t> board_;  // 0, or 16 * the army's number + the man's place in its list
  ByArmy<std::array<Cell, full_army>> men_;
  ByArmy<std::uint8_t> sizes_;
  ByArmy<std::uint8_t> arrived_;
  ByArmy<std::int16_t> progress_;
  ByArmy<std::uint8_t> seat_numbers_;
  ByArmy<Army> next_;
  ByArmy<Army> previous_;
  std::array<Army, army_count> seats_{};
  std::array<Army, army_count> finishers_{};
  std::array<Army, army_count> resigners_{};
  std::uint8_t resigner_count_ = 0;
  std::uint8_t seat_count_ = 0;
  std::uint8_t finisher_count_ = 0;
  std::uint8_t seated_ = 0;
  std::uint8_t retired_ = 0;
  Army mover_ = Army::one;
};

// Every army at home, and the lowest to move.
Position start_position(std::span<const Army> armies);

}  // namespace yueqi::checkers

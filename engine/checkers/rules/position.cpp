#include "engine/checkers/rules/position.h"

namespace yueqi::checkers {

void Position::place(Army army, Cell cell) {
  board_[cell] = 16 * number_of(army) + sizes_[army];
  men_[army][sizes_[army]++] = cell;
  occupied_.insert(cell);
  key_ ^= key_of(army, cell);
  progress_[army] += progress_of(army, cell);
  arrived_[army] += in_goal(army, cell);
  seated_ |= only(army);
  if (sizes_[army] == 1) seat_armies();
}

void Position::resign(Army army) {
  for (const Cell cell : men(army)) {
    board_[cell] = 0;
    occupied_.toggle(cell);
    key_ ^= key_of(army, cell);
  }
  if (is_retired(army)) {
    const auto finished = std::span(finishers_).first(finisher_count_--);
    std::ranges::copy(std::ranges::find(finished, army) + 1, finished.end(), std::ranges::find(finished, army));
    key_ ^= finisher_key(army);
  }
  sizes_[army] = arrived_[army] = 0;
  progress_[army] = 0;
  resigners_[resigner_count_++] = army;
  retired_ |= only(army);
  seated_ |= only(army);
  seat_armies();
}

Position Position::without_resigners() const {
  Position rest = *this;
  for (const Army army : resigners()) rest.seated_ &= ~only(army);
  rest.retired_ &= rest.seated_;
  rest.resigner_count_ = 0;
  while (has_resigned(rest.mover_)) rest.mover_ = next_[rest.mover_];
  rest.seat_armies();
  return rest;
}

void Position::seat_armies() {
  seat_count_ = 0;
  for (const Army army : all_armies) {
    if (is_among(army, seated_)) seats_[seat_count_++] = army;
  }
  for (int seat = 0; seat < seat_count_; ++seat) {
    const Army next = seats_[(seat + 1) % seat_count_];
    seat_numbers_[seats_[seat]] = static_cast<std::uint8_t>(seat);
    next_[seats_[seat]] = next;
    previous_[next] = seats_[seat];
  }
}

Position start_position(std::span<const Army> armies) {
  Position position;
  for (const Cell cell : star.cells) {
    for (const Army army : armies) {
      if (in_goal(opposite(army), cell)) position.place(army, cell);
    }
  }
  position.set_mover(position.seats().front());
  return position;
}

}  // namespace yueqi::checkers

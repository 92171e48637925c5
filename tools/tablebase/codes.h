#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <vector>

#include "engine/xiangqi/tablebase/table.h"

namespace yueqi::xiangqi::tablebase {

// The codes of one side to move. Few pass 255, so only the rows that have such a code get second bytes. Threads may
// work on different rows at once.
class Codes {
 public:
  // Whole words may be read this far past a row's end.
  static constexpr int padding = 8;

  void allocate(std::uint64_t rows, int width) {
    rows_ = rows;
    width_ = width;
    low_.resize(rows * width + padding);
  }

  bool is_wide() const { return !high_.empty(); }
  void widen() { high_.resize(rows_); }
  void narrow() {
    high_ = decltype(high_)();
    high_rows_ = 0;
  }
  // What being wide has cost so far.
  std::uint64_t extra_bytes() const {
    return high_.size() * sizeof(void*) + high_rows_ * (sizeof(HighRow) + 2 * sizeof(void*));
  }

  Code get(std::uint64_t row, int slot) const {
    return bytes(row, 0)[slot] | (is_wide() ? bytes(row, 1)[slot] << 8 : 0);
  }
  void set(std::uint64_t row, int slot, Code code) {
    low_bytes(row)[slot] = static_cast<std::uint8_t>(code);
    if (!is_wide() || (code < 256 && !high_[row])) return;
    if (!high_[row]) {
      high_[row] = std::make_unique<HighRow>();
      ++high_rows_;
    }
    (*high_[row])[slot] = code >> 8;
  }

  std::uint8_t* low_bytes(std::uint64_t row) { return &low_[row * width_]; }
  // A row's first or second bytes.
  const std::uint8_t* bytes(std::uint64_t row, int byte) const {
    return byte == 0 ? &low_[row * width_] : high_[row] ? high_[row]->data() : zeros.data();
  }

 private:
  using HighRow = std::array<std::uint8_t, (point_count + padding - 1) / padding * padding>;
  static constexpr HighRow zeros{};

  std::uint64_t rows_ = 0;
  int width_ = 0;
  std::vector<std::uint8_t> low_;
  std::vector<std::unique_ptr<HighRow>> high_;
  std::atomic<std::uint64_t> high_rows_ = 0;
};

}  // namespace yueqi::xiangqi::tablebase

// One table's file. docs/tablebases.md describes the format.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "engine/base/repetition_rule.h"
#include "engine/base/sentence.h"
#include "engine/base/shared_file.h"
#include "engine/xiangqi/tablebase/layout.h"

namespace yueqi::xiangqi::tablebase {

constexpr std::string_view file_extension = ".yqtb";
constexpr std::string_view file_magic = "YQTB";
constexpr std::uint32_t format_version = 1;
constexpr std::size_t header_size = 106;
constexpr std::uint64_t rows_per_block = 256;
constexpr std::size_t largest_block = rows_per_block * point_count;

// What an entry counts: plies to mate, or steps to the next capture or mate.
enum class Metric : std::uint8_t { mate, conversion };

// An entry is 0 for a draw, or else its distance plus one. The side to move wins at odd distances and loses at even.
using Code = std::uint16_t;
constexpr bool is_loss(Code code) { return code % 2 == 1; }

struct Header {
  // Of every position that a game may reach with one side to move, mirror images counted apart.
  struct Census {
    std::uint64_t wins = 0;
    std::uint64_t draws = 0;
    std::uint64_t losses = 0;
    std::array<std::uint16_t, 2> longest_win{};  // by metric; that of conversion leaves out wins by the rule
  };

  Material material;
  std::optional<RepetitionRule> rule;  // none where one side is unarmed, and the rule sets agree
  bool uses_rule = false;              // whether the rule decides a position here or after captures
  std::uint16_t first_rule_step = 0;   // conversion distances from here on rest on the rule; 0 if none do
  Code highest_mate_code = 0;
  std::array<bool, 2> wide{};  // by metric: whether codes have a second byte
  std::array<Census, 2> census{};

  // A plane holds one byte of the codes of one metric and side to move.
  int plane(Metric metric, Side side, int byte) const {
    return (metric == Metric::mate ? 0 : 2 + 2 * wide[0]) + 2 * byte + index(side);
  }
  int planes() const { return 4 + 2 * wide[0] + 2 * wide[1]; }
};

constexpr std::uint64_t blocks_per_plane(std::uint64_t rows) { return (rows + rows_per_block - 1) / rows_per_block; }

// The file for all the blocks of each plane in turn. A block is a zstd frame, or one byte that all its entries share.
std::string table_bytes(const Header& header, std::span<const std::string> blocks);

class Table {
 public:
  using Buffer = std::array<char, 2 * largest_block>;

  // These check the header and the size, but no block. The bytes must outlive this. They throw Error.
  explicit Table(std::string_view bytes);
  explicit Table(const SharedFile& file);

  const Header& header() const { return header_; }
  const Layout& layout() const { return layout_; }
  std::uint64_t file_size() const { return size_; }
  std::uint64_t blocks() const { return header_.planes() * blocks_per_plane(layout_.rows()); }

  // Empty, and the table damaged, if it cannot be read or the checksum is wrong.
  std::string_view block(std::uint64_t number, Buffer& buffer) const;
  // Tries every block's checksum.
  bool is_whole() const;

  void mark_damaged(std::uint64_t block) const { damaged_block_.store(block + 1, std::memory_order_relaxed); }
  bool is_damaged() const { return damaged_block_.load(std::memory_order_relaxed) != 0; }
  Sentence damage() const;

 private:
  // Fills the span from that offset on, or returns false.
  using Reader = std::function<bool(std::uint64_t, std::span<char>)>;

  Table(std::uint64_t size, Reader read);

  std::uint64_t size_;
  Reader read_;
  Header header_;
  Layout layout_;
  mutable std::atomic<std::uint64_t> damaged_block_ = 0;  // from 1
};

}  // namespace yueqi::xiangqi::tablebase

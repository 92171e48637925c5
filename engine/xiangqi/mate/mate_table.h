#pragma once

#include <array>
#include <cstdint>
#include <memory>

namespace yueqi::xiangqi {

// As a number of plies: however many.
constexpr int any_plies = 255;

// What the mate search knows about one state.
struct MateEntry {
  std::uint64_t key;
  std::uint32_t proof;  // the proof and disproof numbers; 0 if there are none
  std::uint32_t disproof;
  std::uint16_t work;       // nodes spent here, saturating; 0 in an empty entry
  std::uint16_t assumed;    // the round in which it was refuted by counting on a repetition
  std::uint16_t audited;    // the audit that last reached it
  std::uint8_t mate_plies;  // there is a mate within this many, unless it is any_plies
  std::uint8_t safe_plies;  // there is no mate within this many
};

// A table of fixed size that forgets the cheapest results first. It compares whole keys: a mix-up would prove a mate.
class MateTable {
 public:
  // Throws Error if the memory is not to be had.
  explicit MateTable(std::size_t bytes);

  void prefetch(std::uint64_t key) const { __builtin_prefetch(&bucket(key)); }

  const MateEntry* find(std::uint64_t key) const {
    for (const MateEntry& entry : bucket(key)) {
      if (entry.work == 0) break;
      if (entry.key == key) return &entry;
    }
    return nullptr;
  }

  // The key's entry, made anew if there is none. It is valid until the next call.
  MateEntry& claim(std::uint64_t key);

 private:
  using Bucket = std::array<MateEntry, 5>;
  struct Release {
    void operator()(Bucket* memory) const;
  };

  Bucket& bucket(std::uint64_t key) const { return buckets_.get()[(key >> 32) * count_ >> 32]; }

  std::uint64_t count_;
  std::unique_ptr<Bucket, Release> buckets_;
};

}  // namespace yueqi::xiangqi

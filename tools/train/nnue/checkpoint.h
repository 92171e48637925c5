// A training run's state: "YQCK", u32 version, u64 digest of the run's data and options, u32 epochs done, u32 windows
// done of the next, u64 steps, the parameters and Adam's two averages as floats, and a u64 checksum. Little-endian.
// Versions 1 and 2 have no count of windows.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "tools/train/adam.h"

namespace yueqi::training {

struct Checkpoint {
  static constexpr std::uint32_t newest_version = 4;
  static constexpr std::uint64_t largest_file = 256 << 20;

  std::uint32_t version = newest_version;  // a run of an earlier one cannot go on: see recovered_network()
  std::uint64_t digest = 0;
  std::uint32_t epochs = 0;
  std::uint32_t windows = 0;
  HugeVector<float> parameters;  // as FloatNetwork lays them out; empty while a run has them
  Adam adam{0};
};

std::string checkpoint_bytes(const Checkpoint& checkpoint, std::span<const float> parameters);
// Throws Error.
Checkpoint parse_checkpoint(std::string_view bytes);

// The network file that a checkpoint of version 1, 2 or 3 holds. Throws Error.
std::string recovered_network(const Checkpoint& checkpoint);

}  // namespace yueqi::training

// A training run's state between epochs: "YQCK", u32 version, u64 run identity, u32 epochs done, u64 steps, the
// parameters and Adam's two averages as floats, and a u64 checksum. Little-endian.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>

#include "tools/train/common/adam.h"

namespace yueqi::training {

struct RunIdentity {
  std::uint64_t digest;  // of the data and the options
  bool plain;            // without relations and lookahead: the file then has version 1, and otherwise version 2
};

void save_checkpoint(const std::filesystem::path& file, const RunIdentity& run, int epochs_done,
                     std::span<const float> parameters, const Adam& adam);

bool is_plain_checkpoint(const std::filesystem::path& file);

// Returns the epochs done. Throws Error if the file is damaged or belongs to another run.
int load_checkpoint(const std::filesystem::path& file, const RunIdentity& run, std::span<float> parameters, Adam& adam);

}  // namespace yueqi::training

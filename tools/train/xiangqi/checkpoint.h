// A training run's state: "YQCK", u32 version, u64 run identity, u32 epochs done, in version 3 a u32 of the next
// epoch's windows done, u64 steps, the parameters and Adam's two averages as floats, and a u64 checksum. Little-endian.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>

#include "tools/train/common/adam.h"

namespace yueqi::training {

struct RunIdentity {
  std::uint64_t digest;  // of the data and the options
  bool plain;            // without threat features and lookahead: between epochs the file then has version 1
};

struct RunProgress {
  std::uint32_t epochs = 0;
  std::uint32_t windows = 0;  // if not 0, the file has version 3

  bool operator==(const RunProgress&) const = default;
};

void save_checkpoint(const std::filesystem::path& file, const RunIdentity& run, RunProgress progress,
                     std::span<const float> parameters, const Adam& adam);

// The errors of these name the file.
class Checkpoint {
 public:
  explicit Checkpoint(std::filesystem::path file);

  bool is_plain() const { return version_ == 1; }
  // Throws Error if the file is damaged or belongs to another run.
  RunProgress restore(const RunIdentity& run, std::span<float> parameters, Adam& adam) const;

 private:
  std::filesystem::path file_;
  std::string bytes_;
  std::uint32_t version_ = 0;
};

// The same for a file's bytes.
RunProgress parse_checkpoint(std::string_view bytes, const RunIdentity& run, std::span<float> parameters, Adam& adam);

}  // namespace yueqi::training

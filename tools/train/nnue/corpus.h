#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "engine/base/thread_pool.h"
#include "tools/train/nnue/labels.h"

namespace yueqi::training {

// Shards of any total size, read a window at a time. Each shard's scores are read on its own fitted scale, so data from
// different evaluators mix. A shard may grow meanwhile, but the games that it had must stay.
class Corpus {
 public:
  // Some hundreds of games that follow one another in a shard.
  struct Chunk {
    std::size_t shard;
    std::uint64_t first_byte;
    std::size_t bytes;
    std::size_t samples;  // for training
  };
  using Window = std::vector<Chunk>;

  // Reads every shard once. Throws Error.
  Corpus(const std::vector<std::string>& paths, Labelling labelling, ThreadPool& pool, std::ostream& log);

  std::uint64_t size() const { return size_; }
  std::uint64_t fingerprint() const { return fingerprint_; }
  // From one game in fifty, whole; of a large corpus, only the first few hundred thousand. Never relabelled.
  const std::vector<Sample>& held_out() const { return held_out_; }

  // Deals all chunks at random into windows of like size, with about `most_samples` at most.
  std::vector<Window> windows(std::uint64_t seed, std::uint64_t most_samples) const;
  // Replaces `samples` by a window's, with the scores of `relabeller`, if any, in their labels. Throws Error.
  void read(const Window& window, std::vector<Sample>& samples,
            const std::shared_ptr<const xiangqi::Network>& relabeller = nullptr) const;

 private:
  struct Survey;

  Survey survey(std::size_t shard) const;

  std::vector<std::filesystem::path> files_;
  std::vector<double> scales_;
  Labelling labelling_;
  ThreadPool& pool_;
  std::vector<Chunk> chunks_;
  std::vector<Sample> held_out_;
  std::uint64_t size_ = 0;
  std::uint64_t fingerprint_ = 0;
};

struct Dataset {
  std::vector<Sample> training;
  std::vector<Sample> held_out;
};

// For fitting a few numbers: all of a corpus, or a random 50 million positions of a larger one.
Dataset load_dataset(const std::vector<std::string>& paths, const Labelling& labelling, std::ostream& log);

}  // namespace yueqi::training

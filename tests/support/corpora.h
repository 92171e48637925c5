#pragma once

#include <string>
#include <vector>

#include "engine/base/files.h"
#include "tests/support/places.h"
#include "tools/train/xiangqi/dataset.h"

namespace yueqi::testing {

inline std::string stored_games() { return path_text(fixture("formats/selfplay-1.yqsp")); }

// Of a small corpus: those that it trains on, and then those that it holds out.
inline std::vector<training::Sample> all_samples(const training::Corpus& corpus) {
  std::vector<training::Sample> samples;
  corpus.read(corpus.windows(1, 1'000'000)[0], samples);
  samples.insert(samples.end(), corpus.held_out().begin(), corpus.held_out().end());
  return samples;
}

}  // namespace yueqi::testing

#include "tests/fuzz/target.h"
#include "tools/train/checkers/samples.h"
#include "tools/train/datagen/shard.h"
#include "tools/train/datagen/starts.h"
#include "tools/train/nnue/checkpoint.h"

namespace yueqi::training_fuzz {

// The part of a game that its size and checksum frame.
FUZZ_TARGET(shard) { training::parse_game(input); }

FUZZ_TARGET(checkpoint) {
  const training::Checkpoint checkpoint = training::parse_checkpoint(fuzz::with_checksum(input));
  const std::string bytes = training::checkpoint_bytes(checkpoint, checkpoint.parameters);
  fuzz::require(training::parse_checkpoint(bytes).parameters.size() == checkpoint.parameters.size(),
                "a checkpoint is written and read again");
}

FUZZ_TARGET(selfplay_openings) {
  const auto starts = training::Starts::parse(input);
  Random random(1);
  for (int game = 0; game < 3; ++game) starts.pick(training::Starts::draw_family(20, random), random);
}

FUZZ_TARGET(checkers_samples) {
  for (const auto& sample : checkers::training::parse_samples(fuzz::with_checksum(input))) sample.mirrored().position();
}

}  // namespace yueqi::training_fuzz

#include "engine/base/bytes.h"
#include "tests/fuzz/target.h"
#include "tools/train/checkers/samples.h"
#include "tools/train/xiangqi/checkpoint.h"
#include "tools/train/xiangqi/shard.h"
#include "tools/train/xiangqi/starts.h"

namespace yueqi::training_fuzz {

// The input as a shard, and as the body of a game whose size and checksum are right.
FUZZ_TARGET(shard) {
  constexpr auto parse = [](std::string_view bytes) {
    training::parse_shard(bytes, [](const training::PlayedGame&) {});
  };
  fuzz::accepts(parse, input);
  std::string shard("YQSP\1\0\0\0", 8);
  append_number<std::uint32_t>(shard, input.size());
  append_number(shard += input, static_cast<std::uint32_t>(checksum(input)));
  parse(shard);
}

// A run with two parameters and the identity 7.
FUZZ_TARGET(checkpoint) {
  std::array<float, 2> parameters{};
  training::Adam adam(parameters.size());
  training::parse_checkpoint(fuzz::with_checksum(input), {7, false}, parameters, adam);
}

FUZZ_TARGET(selfplay_openings) {
  const auto starts = training::Starts::parse(input);
  Random random(1);
  for (int game = 0; game < 3; ++game) starts.pick(random);
}

FUZZ_TARGET(checkers_samples) {
  for (const auto& sample : checkers::training::parse_samples(fuzz::with_checksum(input))) sample.mirrored().position();
}

}  // namespace yueqi::training_fuzz

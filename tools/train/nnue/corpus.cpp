#include "tools/train/nnue/corpus.h"

#include <atomic>
#include <ostream>

#include "engine/base/bytes.h"
#include "engine/base/files.h"
#include "engine/base/random.h"

namespace yueqi::training {
namespace {

constexpr std::size_t chunk_bytes = 256 << 10;
constexpr std::size_t most_held_out_games = 6000;

// Chosen by the start position, so that a game stays on its side however the shards are combined.
bool is_held_out(const PlayedGame& game) { return (checksum(game.fen) >> 20) % 50 == 0; }

void share_out(ThreadPool& pool, std::size_t jobs, const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> next = 0;
  pool.run([&](int /*thread*/) {
    for (std::size_t job = next++; job < jobs; job = next++) work(job);
  });
}

}  // namespace

// What the first reading learns about one shard.
struct Corpus::Survey {
  std::vector<Chunk> chunks;
  std::vector<Sample> held_out;
  double scale = 0;
  std::uint64_t games = 0;
  std::uint64_t positions = 0;
  std::uint64_t fingerprint = 0;
};

Corpus::Survey Corpus::survey(std::size_t shard) const {
  Survey found;
  ScoreTally tally;
  std::vector<PlayedGame> held_out;
  std::vector<Sample> samples;
  ShardReader reader(files_[shard]);
  for (std::uint64_t start = reader.offset(); const auto game = reader.next(); start = reader.offset()) {
    if (found.chunks.empty() || found.chunks.back().bytes >= chunk_bytes) found.chunks.push_back({shard, start, 0, 0});
    found.chunks.back().bytes += reader.offset() - start;
    samples.clear();
    add_samples(*game, labelling_, 1, samples);
    if (!is_held_out(*game)) {
      found.chunks.back().samples += samples.size();
      tally.add(samples);
    } else if (held_out.size() * files_.size() < most_held_out_games) {
      held_out.push_back(*game);
    }
    ++found.games;
    found.positions += samples.size();
    found.fingerprint = found.fingerprint * 31 + game->fingerprint();
  }
  found.scale = tally.fitted_scale();
  for (const PlayedGame& game : held_out) add_samples(game, labelling_, found.scale, found.held_out);
  anchor_targets(found.held_out, labelling_);
  return found;
}

Corpus::Corpus(const std::vector<std::string>& paths, Labelling labelling, ThreadPool& pool, std::ostream& log)
    : files_(find_shards(paths)), labelling_(std::move(labelling)), pool_(pool) {
  std::vector<Survey> surveys(files_.size());
  share_out(pool, files_.size(), [&](std::size_t shard) { surveys[shard] = survey(shard); });
  for (const Survey& found : surveys) {
    log << formatted("{}: {} games, {} positions, score scale {:.0f}\n", path_text(files_[scales_.size()]), found.games,
                     found.positions, found.scale);
    scales_.push_back(found.scale);
    chunks_.insert(chunks_.end(), found.chunks.begin(), found.chunks.end());
    held_out_.insert(held_out_.end(), found.held_out.begin(), found.held_out.end());
    fingerprint_ = fingerprint_ * 31 + found.fingerprint;
  }
  for (const Chunk& chunk : chunks_) size_ += chunk.samples;
  if (size_ == 0 || held_out_.empty()) fail("too few games: one in fifty is held out, and both parts need positions");
}

std::vector<Corpus::Window> Corpus::windows(std::uint64_t seed, std::uint64_t most_samples) const {
  std::vector<Chunk> chunks = chunks_;
  Random(seed).shuffle(chunks);
  std::vector<Window> dealt(std::min<std::size_t>((size_ + most_samples - 1) / most_samples, chunks.size()));
  for (std::size_t at = 0; at < chunks.size(); ++at) dealt[at % dealt.size()].push_back(chunks[at]);
  return dealt;
}

void Corpus::read(const Window& window, std::vector<Sample>& samples,
                  const std::shared_ptr<const xiangqi::Network>& relabeller) const {
  std::vector<std::size_t> starts{0};
  for (const Chunk& chunk : window) starts.push_back(starts.back() + chunk.samples);
  // Growing in place would hold the old window and twice its size at once.
  if (starts.back() > samples.capacity()) samples = std::vector<Sample>();
  samples.resize(starts.back());
  share_out(pool_, window.size(), [&](std::size_t at) {
    const Chunk& chunk = window[at];
    std::vector<Sample> found;
    found.reserve(chunk.samples);
    xiangqi::Evaluator evaluator(relabeller);
    ShardReader reader(files_[chunk.shard]);
    reader.seek(chunk.first_byte);
    while (reader.offset() < chunk.first_byte + chunk.bytes) {
      const auto game = reader.next();
      if (!game) break;
      if (is_held_out(*game)) continue;
      add_samples(*game, labelling_, scales_[chunk.shard], found, relabeller ? &evaluator : nullptr);
    }
    if (found.size() != chunk.samples) fail("{} changed during training", path_text(files_[chunk.shard]));
    anchor_targets(found, labelling_);
    std::ranges::copy(found, samples.begin() + static_cast<std::ptrdiff_t>(starts[at]));
  });
}

Dataset load_dataset(const std::vector<std::string>& paths, const Labelling& labelling, std::ostream& log) {
  ThreadPool pool(1);
  const Corpus corpus(paths, labelling, pool, log);
  Dataset dataset{{}, corpus.held_out()};
  corpus.read(corpus.windows(1, 50'000'000)[0], dataset.training);
  return dataset;
}

}  // namespace yueqi::training

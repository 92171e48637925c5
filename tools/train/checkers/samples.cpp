#include "tools/train/checkers/samples.h"

#include <algorithm>
#include <cmath>

#include "engine/base/bytes.h"
#include "engine/base/files.h"
#include "engine/checkers/eval/survey.h"

namespace yueqi::checkers::training {
namespace {

constexpr std::string_view magic = "YQCS";
constexpr std::uint32_t format_version = 1;
constexpr std::uint64_t size_limit = std::uint64_t{2} << 30;

template <typename Mapping>
Move mapped(Move move, const Mapping& mapping) {
  return make_move(mapping[origin(move)], mapping[target(move)]);
}

Sample read_sample(ByteReader& reader, std::size_t number) {
  const auto read_cell = [&] {
    const auto ordinal = reader.number<std::uint8_t>();
    if (ordinal >= cell_count) fail("sample {} has a cell that is not on the board", number);
    return star.cells[ordinal];
  };
  Sample sample;
  CellSet occupied;
  for (Cell& man : sample.men) occupied.insert(man = read_cell());
  if (occupied.size() != 2 * full_army) fail("sample {} has two men on one cell", number);
  const Cell from = read_cell();
  sample.best = make_move(from, read_cell());
  sample.score = reader.number<std::int16_t>();
  sample.leads_to_next = reader.number<std::uint8_t>() != 0;
  return sample;
}

void apply_td_lambda(std::vector<Sample>& samples, double lambda) {
  for (std::size_t next = samples.size(); next-- > 1;) {
    Sample& sample = samples[next - 1];
    if (!sample.leads_to_next) continue;
    sample.score = static_cast<std::int16_t>(std::lround((1 - lambda) * sample.score - lambda * samples[next].score));
  }
}

}  // namespace

Sample::Sample(const Position& position, Move best_move, int best_score)
    : best(mapped(best_move, star.view[position.mover()])),
      score(static_cast<std::int16_t>(std::clamp(best_score, -highest_evaluation, highest_evaluation))) {
  auto next = men.begin();
  for (const Army army : {position.mover(), opposite(position.mover())}) {
    for (const Cell cell : position.men(army)) *next++ = star.view[position.mover()][cell];
  }
}

Position Sample::position() const {
  Position made;
  for (int man = 0; man < 2 * full_army; ++man) made.place(man < full_army ? Army::one : Army::four, men[man]);
  return made;
}

Sample Sample::mirrored() const {
  Sample image = *this;
  for (Cell& man : image.men) man = star.mirror[man];
  image.best = mapped(best, star.mirror);
  return image;
}

std::string to_bytes(std::span<const Sample> samples) {
  std::string bytes(magic);
  append_number(bytes, format_version);
  append_number<std::uint64_t>(bytes, samples.size());
  for (const Sample& sample : samples) {
    for (const Cell man : sample.men) append_number(bytes, star.ordinal[man]);
    append_number(bytes, star.ordinal[origin(sample.best)]);
    append_number(bytes, star.ordinal[target(sample.best)]);
    append_number(bytes, sample.score);
    append_number<std::uint8_t>(bytes, sample.leads_to_next ? 1 : 0);
  }
  append_number(bytes, checksum(bytes));
  return bytes;
}

std::vector<Sample> parse_samples(std::string_view bytes) {
  ByteReader reader(bytes);
  reader.expect_header(magic, format_version, "Chinese-checkers sample file");
  std::vector<Sample> samples;
  for (auto left = reader.number<std::uint64_t>(); left > 0; --left) {
    samples.push_back(read_sample(reader, samples.size() + 1));
  }
  reader.expect_checksum();
  return samples;
}

std::vector<Sample> load_samples(std::span<const std::string> files, double lambda) {
  std::vector<Sample> all;
  for (const std::string& file : files) {
    std::vector<Sample> samples = parse_file(to_path(file), size_limit, parse_samples);
    apply_td_lambda(samples, lambda);
    all.insert(all.end(), samples.begin(), samples.end());
  }
  if (all.empty()) fail("the files hold no samples");
  return all;
}

}  // namespace yueqi::checkers::training

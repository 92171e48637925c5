#include "tools/train/nnue/climb.h"

#include <cmath>

#include "engine/base/files.h"
#include "engine/base/text.h"
#include "engine/search/search_control.h"

namespace yueqi::training {
namespace {

constexpr std::string_view climb_header = "yueqi climb 1";

}  // namespace

Climb::Climb(std::filesystem::path file, int generation, int cores)
    : file_(std::move(file)), generation_(generation), cores_(cores) {
  if (!exists(file_)) return;
  parse_file(file_, 1 << 20, [&](std::string_view text) {
    for_each_line(without_bom(text), [&](std::string_view line, int number) {
      const auto words = split_words(line);
      if (number == 1 && join(words) != climb_header) fail("it does not start with '{}'", climb_header);
      if (number <= 2 || words.empty()) return;
      if (words.size() != 3) fail("three numbers are expected");
      rows_[parse_in_range(words[0], 1, INT32_MAX, "the generation")] = {
          parse_in_range(words[1], 0, INT32_MAX, "the time"), parse_in_range(words[2], 0, 10'000, "the gain")};
    });
  });
}

bool Climb::timed(const std::function<bool()>& step) {
  const SearchControl stopwatch;
  const bool finished = step();
  rows_[generation_].core_seconds += cores_ * stopwatch.elapsed().count() / 1000;
  save();
  return finished;
}

void Climb::finish(double gain) {
  rows_[generation_].gain = std::lround(gain);
  save();
}

void Climb::save() const {
  std::string text = formatted("{}\ngeneration\tcore_seconds\tgain\n", climb_header);
  for (const auto& [generation, row] : rows_) text += formatted("{}\t{}\t{}\n", generation, row.core_seconds, row.gain);
  write_file_atomically(file_, text);
}

std::string Climb::table() const {
  std::string text = "Generation  Core-hours    Elo\n";
  Row total;
  for (const auto& [generation, row] : rows_) {
    total = {total.core_seconds + row.core_seconds, total.gain + row.gain};
    text +=
        formatted("{:>10}{:>12.2f}{:>+7}\n", generation, static_cast<double>(total.core_seconds) / 3600, total.gain);
  }
  return text;
}

}  // namespace yueqi::training

#include "tools/match/openings.h"

#include <algorithm>

#include "engine/base/bytes.h"
#include "engine/base/random.h"
#include "engine/base/text.h"
#include "tools/match/opening_list.h"

namespace yueqi::match {
namespace {

class ListedOpenings final : public Openings {
 public:
  ListedOpenings(OpeningList& list, const OpeningConfig& config) : lines_(std::move(list.lines)) {
    warnings = list.warnings();
    summary = sentence("openings: {} distinct, {} dropped as repeats", lines_.size(), list.repeats);
    if (config.shuffle) Random(config.seed).shuffle(lines_);
    std::rotate(lines_.begin(), lines_.begin() + (config.start - 1) % std::ssize(lines_), lines_.end());
  }

  PositionText for_round(std::int64_t round) override {
    return vault::parse_position_line(lines_[round % lines_.size()]);
  }
  std::string fingerprint() override {
    return formatted("{} from a file, checksum {:016x}", lines_.size(), checksum(join(lines_, "\n")));
  }
  std::optional<std::int64_t> count() const override { return std::ssize(lines_); }

 private:
  std::vector<std::string> lines_;
};

}  // namespace

std::unique_ptr<Openings> parse_openings(std::string_view bytes, const MatchConfig& config) {
  OpeningList list(config);
  list.read(bytes);
  return std::make_unique<ListedOpenings>(list, config.openings);
}

std::unique_ptr<Openings> make_openings(const MatchConfig& config) {
  constexpr std::uint64_t largest_file = std::uint64_t{64} << 20;
  OpeningList list(config);
  if (config.openings.file.empty()) return make_random_openings(config);
  list.read_files({&config.openings.file, 1}, largest_file);
  return std::make_unique<ListedOpenings>(list, config.openings);
}

}  // namespace yueqi::match

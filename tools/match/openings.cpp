#include "tools/match/openings.h"

#include <algorithm>

#include "engine/base/bytes.h"
#include "engine/base/files.h"
#include "engine/base/random.h"
#include "engine/base/text.h"
#include "protocol/games/wording.h"
#include "tools/match/sides.h"
#include "vault/records/encoding.h"

namespace yueqi::match {
namespace {

constexpr std::uint64_t largest_file = std::uint64_t{64} << 20;

// The opening as one line in the referee's spelling, which is far smaller than a PositionText.
std::string checked_line(const PositionText& position, Referee& referee, const std::vector<int>& sides) {
  const auto seats = std::ssize(sides);
  const PositionText line = play_line(referee, position);
  if (referee.seat_count() != seats) fail("it has {} seats, and the variant has {}", referee.seat_count(), seats);
  if (sides_by_seat(referee) != sides) fail("its armies do not make the same teams as the variant's");
  if (const Verdict verdict = referee.verdict(); verdict.over) {
    fail("the game is already over: {}", ruling_of(verdict));
  }
  return formatted("{} moves{}{}", position.fen.empty() ? "startpos" : line.fen, line.moves.empty() ? "" : " ",
                   join(line.moves));
}

class ListedOpenings final : public Openings {
 public:
  explicit ListedOpenings(std::vector<std::string> lines) : lines_(std::move(lines)) {}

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

std::unique_ptr<Openings> parse_openings(std::string_view text, const MatchConfig& config) {
  const vault::DecodedText decoded = vault::decode_file(text, config.openings.encoding);
  if (!decoded.damage.empty()) throw Error(decoded.damage);
  const auto referee = make_referee(config.variant, config.rules);
  const std::vector<int> sides = sides_by_seat(*referee);
  std::vector<std::string> lines;
  const auto take = [&](std::string_view line, int /*number*/) {
    line = trim(line.substr(0, line.find_first_of("#;")));
    if (line.empty()) return;
    if (line.starts_with('[')) fail("this looks like PGN; `yueqi convert --to moves` makes a list of it");
    PositionText position = vault::parse_position_line(line);
    if (const auto plies = config.openings.plies; plies && std::ssize(position.moves) > *plies) {
      position.moves.resize(*plies);
    }
    lines.push_back(checked_line(position, *referee, sides));
  };
  try {
    for_each_line(decoded.text, take);
  } catch (const Error& error) {
    throw Error(vault::with_advice(sentence_of(error), decoded.doubt));
  }
  if (lines.empty()) fail("it holds no opening");
  if (config.openings.shuffle) Random(config.openings.seed).shuffle(lines);
  return std::make_unique<ListedOpenings>(std::move(lines));
}

std::unique_ptr<Openings> make_openings(const MatchConfig& config) {
  vault::check_encoding(config.openings.encoding);
  if (config.openings.file.empty()) return make_random_openings(config);
  return parse_file(to_path(config.openings.file), largest_file,
                    [&](std::string_view text) { return parse_openings(text, config); });
}

}  // namespace yueqi::match

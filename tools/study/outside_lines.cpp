#include "tools/study/outside_lines.h"

#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/xiangqi/search/score.h"
#include "tools/match/engines/answers.h"

namespace yueqi::study {
namespace {

constexpr int longest_mate = 400;  // plies

Score mate_in_plies(std::int64_t plies, bool wins) {
  const int value = xiangqi::mate_score - static_cast<int>(std::clamp<std::int64_t>(plies, 1, longest_mate));
  return xiangqi::public_score(wins ? value : -value);
}

// UCCI has no word for a mate. Engines count its plies down from 10,000, 30,000 or some other round number.
Score outside_score(int value, match::Protocol protocol) {
  constexpr int largest = 18'000;
  const int short_of_round = (1000 - std::abs(value) % 1000) % 1000;
  if (protocol == match::Protocol::ucci && std::abs(value) > 9000 && short_of_round <= longest_mate / 2)
    return mate_in_plies(short_of_round, value > 0);
  return {std::clamp(value, -largest, largest), std::nullopt};
}

}  // namespace

std::vector<std::string> OutsideLines::legal_start(std::span<const std::string_view> moves) const {
  std::vector<std::string> line;
  const auto referee = position_.clone();
  try {
    for (const std::string_view move : moves.first(std::min<std::size_t>(moves.size(), longest_mate))) {
      line.push_back(referee->play(protocol_ == match::Protocol::uci_ranks10 ? match::with_first_rank(move, 1, 0)
                                                                             : std::string(move)));
    }
  } catch (const Error&) {
    return line;
  }
  return line;
}

bool OutsideLines::read(std::string_view text) {
  const std::vector<std::string_view> words = split_words(text);
  if (words.empty() || words[0] != "info") return false;
  const auto end =
      std::ranges::find_if(words, [](auto word) { return word == "pv" || word == "string" || word == "message"; });
  const auto number = [&](std::string_view key, int offset = 1) {
    const auto place = std::find(words.begin(), end, key);
    return end - place > offset ? parse_integer(place[offset]) : std::nullopt;
  };
  const auto small = [&](std::string_view key, int offset = 1) -> std::optional<int> {
    const auto found = number(key, offset);
    return found ? std::optional(static_cast<int>(std::clamp<std::int64_t>(*found, -1'000'000, 1'000'000)))
                 : std::nullopt;
  };
  nodes_ = std::max<std::int64_t>(number("nodes").value_or(0), static_cast<std::int64_t>(nodes_));
  depth_ = small("depth").value_or(depth_);
  Line line{std::max(depth_, 1), small("seldepth").value_or(depth_)};
  if (const auto moves = small("mate")) {
    line.score = mate_in_plies(*moves > 0 ? 2 * *moves - 1 : -2 * *moves, *moves > 0);
  } else if (const auto value = small("cp") ? small("cp") : small("score")) {
    line.score = outside_score(*value, protocol_);
  } else {
    return false;
  }
  if (const auto loss = small("wdl", 3)) line.wdl = Wdl{small("wdl").value_or(0), small("wdl", 2).value_or(0), *loss};
  if (end != words.end() && *end == "pv") line.moves = legal_start({end + 1, words.end()});
  const int rank = std::clamp(small("multipv").value_or(1), 1, 128);
  if (rank == 1) last_ = line;
  const bool is_bound = std::any_of(words.begin(), end, [](auto word) { return word.ends_with("bound"); });
  if (is_bound || line.moves.empty()) return false;
  lines_[rank] = std::move(line);
  return true;
}

bool OutsideLines::settle_on(const std::string& move) {
  if (lines_.contains(1) && lines_[1].moves[0] == move) return true;
  if (!last_) return false;
  if (last_->moves.empty() || last_->moves[0] != move) last_->moves = {move};
  lines_[0] = *last_;
  return true;
}

Report OutsideLines::report(Milliseconds elapsed) const {
  Report report{{}, nodes_, elapsed};
  for (const auto& ranked : lines_) {
    const auto starts_alike = [&](const Line& line) { return line.moves[0] == ranked.second.moves[0]; };
    if (std::ranges::none_of(report.lines, starts_alike)) report.lines.push_back(ranked.second);
  }
  return report;
}

}  // namespace yueqi::study

#include "tools/match/engines/answers.h"

#include <algorithm>

#include "engine/base/text.h"
#include "engine/xiangqi/board/move_text.h"
#include "tools/console/printable.h"

namespace yueqi::match {
namespace {

using Words = std::span<const std::string_view>;

std::string bare_name(std::string_view option) {
  std::string name = lower_case(option);
  std::erase_if(name, [](char letter) { return letter == ' ' || letter == '_'; });
  return name;
}

std::optional<int> number_at(Words words, std::size_t index) {
  constexpr std::int64_t largest = 1'000'000;
  const auto number = index < words.size() ? parse_integer(words[index]) : std::nullopt;
  if (!number) return std::nullopt;
  return static_cast<int>(std::clamp(*number, -largest, largest));
}

void read_info(std::string_view line, Words words, Reply& reply) {
  constexpr std::size_t longest_kept = 2000;
  Reply said;
  for (std::size_t i = 1; i + 1 < words.size(); ++i) {
    const std::string_view key = words[i];
    if (key == "string" || key == "message" || key == "pv") break;
    if (key == "multipv" && number_at(words, i + 1) > 1) return;
    if (key == "depth") said.depth = number_at(words, i + 1).value_or(0);
    if (key == "mate") said.mate = number_at(words, i + 1);
    if (key == "score" || key == "cp") said.score = number_at(words, i + 1);
  }
  if (!said.score && !said.mate) return;
  if (said.depth <= 0) said.depth = reply.depth;
  said.info = line.substr(0, longest_kept);
  reply = std::move(said);
}

}  // namespace

std::string with_first_rank(std::string_view text, int from, int to) {
  const auto move = xiangqi::parse_move(text, from);
  return move ? xiangqi::to_text(*move, to) : std::string(text);
}

std::optional<std::string> Identity::find_option(std::string_view option) const {
  const std::string wanted = bare_name(option);
  for (const std::string& listed : options) {
    if (bare_name(listed) == wanted) return listed;
  }
  return std::nullopt;
}

bool read_handshake_line(Protocol protocol, std::string_view line, Identity& identity) {
  const std::vector<std::string_view> words = split_words(line);
  if (words.size() > 2 && words[0] == "id" && words[1] == "name") {
    identity.name = printable(join(Words(words).subspan(2)).substr(0, 200));
  } else if (words.size() > 2 && words[0] == "option") {
    const auto first = words.begin() + (words[1] == "name" ? 2 : 1);
    identity.options.push_back(join(Words(first, std::find(first, words.end(), "type"))));
  }
  return !words.empty() && words[0] == (protocol == Protocol::ucci ? "ucciok" : "uciok");
}

bool read_search_line(Protocol protocol, std::string_view line, Reply& reply) {
  const std::vector<std::string_view> words = split_words(line);
  if (words.empty()) return false;
  if (words[0] == "info") read_info(line, words, reply);
  if (words[0] != "bestmove") return words[0] == "nobestmove";
  reply.resigns = std::find(words.begin(), words.end(), "resign") != words.end();
  if (words.size() > 1 && words[1] != "(none)") {
    reply.move = protocol == Protocol::uci_ranks10 ? with_first_rank(words[1], 1, 0) : std::string(words[1]);
    // Rank 0 does not exist for this engine, so the referee must not take such a move for one of its own.
    if (protocol == Protocol::uci_ranks10 && reply.move == words[1]) reply.move += " (ranks 1-10)";
  }
  if (words.size() > 3 && words[2] == "ponder") {
    reply.ponder = protocol == Protocol::uci_ranks10 ? with_first_rank(words[3], 1, 0) : std::string(words[3]);
  }
  return true;
}

}  // namespace yueqi::match

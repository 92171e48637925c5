#include "vault/records/record.h"

#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/checkers/rules/game.h"
#include "engine/xiangqi/board/move_text.h"
#include "vault/notation/glyphs.h"

namespace yueqi::vault {

std::string_view result_text(Result result) {
  return std::array{"*", "1-0", "0-1", "1/2-1/2"}[static_cast<int>(result)];
}

std::optional<Result> parse_result(std::string_view text) {
  // In the order of Result. A bare "won" or "lost" speaks of Red.
  constexpr std::array<std::string_view, 4> spellings{
      "* ? 未知 未完",
      "1-0 1:0 2-0 2:0 w 胜 勝 先胜 先勝 红胜 紅勝 红先胜 紅先勝 红方胜 紅方勝 黑负 黑負 黑先负 黑先負",
      "0-1 0:1 0-2 0:2 l 负 負 先负 先負 黑胜 黑勝 黑先胜 黑先勝 黑方胜 黑方勝 红负 紅負 红先负 紅先負",
      "1/2-1/2 1/2 ½-½ 0.5-0.5 1-1 1:1 d draw 和 先和 和棋 和局 红先和 紅先和 黑先和"};
  std::string word = lower_case(folded(text));
  std::erase(word, ' ');
  for (std::size_t result = 0; result < spellings.size(); ++result) {
    const auto words = split_words(spellings[result]);
    if (std::ranges::find(words, word) != words.end()) return static_cast<Result>(result);
  }
  return std::nullopt;
}

const xiangqi::Fen& standard_start() {
  static const xiangqi::Fen start = xiangqi::parse_fen(xiangqi::start_fen);
  return start;
}

Record::Record(const xiangqi::Fen& start)
    : start_(start), first_turn_(2 * (start.move_number - 1) + index(start.position.side_to_move())) {}

Record::Record(Variant variant, const PositionText& line, const RuleSettings& game_rules)
    : Record(variant.is_xiangqi() && !line.fen.empty() ? xiangqi::parse_fen(line.fen) : standard_start()) {
  variant_ = std::move(variant);
  rules = game_rules;
  if (!variant_.is_xiangqi()) {
    const checkers::Game game(checkers::parse_seats(variant_.armies), checkers::checkers_rules(rules), line.fen);
    checkers_fen_ = to_fen(game.position());
    seat_count_ = game.position().seat_count();
    first_turn_ = game.position().seat_of(game.position().mover());
  }
  add_line(root, line.moves);
}

std::string Record::fen() const {
  return variant_.is_xiangqi() ? to_fen(start_.position, start_.no_capture_plies, start_.move_number) : checkers_fen_;
}

std::string Record::move_text(NodeId id) const {
  return variant_.is_xiangqi() ? to_text(node(id).move) : checkers_moves_[id - 1];
}

std::vector<Record::NodeId> Record::children(NodeId id) const {
  std::vector<NodeId> ids;
  for (id = node(id).next; id != root; id = node(id).alternative) ids.push_back(id);
  return ids;
}

Record::NodeId Record::add(NodeId parent, Move move) {
  Slot& above = slots_[parent];
  const bool is_variation = above.last_child != root;
  const Node added{move, parent, root, root, above.node.ply + 1, above.node.nesting + is_variation};
  if (added.ply > max_plies) fail("the line is longer than the limit of {} plies", max_plies);
  if (added.nesting > max_nesting) fail("variations nest deeper than the limit of {}", max_nesting);
  if (size() > max_nodes) fail("the game has more than the limit of {} moves", max_nodes);

  const NodeId id = size();
  (is_variation ? slots_[above.last_child].node.alternative : above.node.next) = id;
  above.last_child = id;
  slots_.push_back({added});
  return id;
}

Record::NodeId Record::add_line(NodeId parent, std::span<const Move> moves) {
  for (const Move move : moves) parent = add(parent, move);
  return parent;
}

Record::NodeId Record::add_text(NodeId parent, const std::string& move) {
  if (variant_.is_xiangqi()) return add(parent, xiangqi::parse_move(move).value_or(Move{}));
  const NodeId id = add(parent, Move{});
  checkers_moves_.push_back(move);
  return id;
}

Record::NodeId Record::add_line(NodeId parent, Line moves) {
  for (const std::string& move : moves) parent = add_text(parent, move);
  return parent;
}

void Record::add_comment(NodeId id, std::string_view text) {
  std::string& comment = notes(id).comment;
  text = trim(text);
  if (!comment.empty() && !text.empty()) comment += ' ';
  comment += text;
}

std::vector<Record::NodeId> Record::nodes_from(NodeId first) const {
  std::vector<NodeId> ids;
  for (NodeId id = first; id != root; id = node(id).next) ids.push_back(id);
  return ids;
}

PositionText Record::line() const {
  PositionText text{fen(), {}};
  for (const NodeId id : main_nodes()) text.moves.push_back(move_text(id));
  return text;
}

std::vector<Move> Record::main_line() const {
  std::vector<Move> moves;
  for (const NodeId id : main_nodes()) moves.push_back(node(id).move);
  return moves;
}

xiangqi::Game Record::final_game() const {
  xiangqi::Game game(start_);
  for (const Move move : main_line()) game.make(move);
  return game;
}

std::string_view Record::tag(std::string_view name) const {
  for (const auto& [key, value] : tags) {
    if (key == name) return value;
  }
  return {};
}

void Record::set_tag(std::string_view name, std::string_view value) {
  const auto found = std::ranges::find_if(tags, [&](const auto& tag) { return tag.first == name; });
  if (found == tags.end()) {
    if (!value.empty()) tags.emplace_back(name, value);
  } else if (value.empty()) {
    tags.erase(found);
  } else {
    found->second = value;
  }
}

}  // namespace yueqi::vault

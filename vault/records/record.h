// One game, whatever format it came from.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/xiangqi/rules/game.h"
#include "vault/notation/notation.h"

namespace yueqi::vault {

enum class Result : std::uint8_t { unknown, red_wins, black_wins, draw };

// *, 1-0, 0-1 or 1/2-1/2.
std::string_view result_text(Result result);
// Takes those, and the words that records use, such as 红胜.
std::optional<Result> parse_result(std::string_view text);

const xiangqi::Fen& standard_start();

// Tags, a start position, a tree of legal moves and a result.
class Record {
 public:
  // Nodes are numbered from the root, which stands for the start position and has no move.
  using NodeId = int;
  static constexpr NodeId root = 0;

  static constexpr int max_plies = 20'000;
  static constexpr int max_nesting = 1'000;
  static constexpr int max_nodes = 1'000'000;

  struct Notes {
    std::string comment;    // after the move; at the root, before the game
    std::string preface;    // before the move, where it opens a variation
    std::vector<int> nags;  // PGN's $1 for !, $2 for ?, $3 !!, $4 ??, $5 !?, $6 ?! and so on
  };

  struct Node {
    Move move{};
    NodeId parent = root;
    NodeId next = root;         // the main continuation; root if there is none
    NodeId alternative = root;  // another move in place of this one; root if there is none
    int ply = 0;                // 1 for the first move
    int nesting = 0;            // 0 on the main line
  };

  explicit Record(const xiangqi::Fen& start = standard_start()) : start_(start) {}

  const xiangqi::Fen& start() const { return start_; }
  int size() const { return static_cast<int>(slots_.size()); }
  const Node& node(NodeId id) const { return slots_[id].node; }
  const Notes& notes(NodeId id) const { return slots_[id].notes; }
  Notes& notes(NodeId id) { return slots_[id].notes; }

  void reserve(std::size_t moves) { slots_.reserve(slots_.size() + moves); }
  // The first move added to a parent continues its line, and later ones are variations. The move must be legal there.
  // Throws Error past the limits above.
  NodeId add(NodeId parent, Move move);
  // Adds the moves one after another, and returns the last node.
  NodeId add_line(NodeId parent, std::span<const Move> moves);
  // Adds to the node's comment.
  void add_comment(NodeId id, std::string_view text);

  std::vector<NodeId> main_nodes() const;  // without the root
  std::vector<Move> main_line() const;
  // The game after the main line's last move.
  xiangqi::Game final_game() const;

  // Empty if the tag is absent.
  std::string_view tag(std::string_view name) const;
  // An empty value removes the tag.
  void set_tag(std::string_view name, std::string_view value);

  // In order. The start position and the result are not among them.
  std::vector<std::pair<std::string, std::string>> tags;
  Result result = Result::unknown;

 private:
  struct Slot {
    Node node;
    NodeId last_child = root;
    Notes notes;
  };

  xiangqi::Fen start_;
  std::vector<Slot> slots_{1};
};

}  // namespace yueqi::vault

// One game of either kind, whatever format it came from.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/base/game_setup.h"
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

    bool empty() const { return comment.empty() && preface.empty() && nags.empty(); }
  };

  struct Node {
    Move move{};  // in xiangqi; move_text() serves both games
    NodeId parent = root;
    NodeId next = root;         // the main continuation; root if there is none
    NodeId alternative = root;  // another move in place of this one; root if there is none
    int ply = 0;                // 1 for the first move
    int nesting = 0;            // 0 on the main line
  };

  using Line = std::span<const std::string>;  // moves as the referee spells them

  explicit Record(const xiangqi::Fen& start = standard_start());
  // The moves must be legal. Throws Error for a bad FEN.
  Record(Variant variant, const PositionText& line, const RuleSettings& game_rules = {});

  const Variant& variant() const { return variant_; }
  // The start position.
  std::string fen() const;
  const xiangqi::Fen& start() const { return start_; }  // in xiangqi
  int seat_count() const { return seat_count_; }
  // The moves before the first, counted from the first seat's in the first round.
  int first_turn() const { return first_turn_; }

  int size() const { return static_cast<int>(slots_.size()); }
  const Node& node(NodeId id) const { return slots_[id].node; }
  const Notes& notes(NodeId id) const { return slots_[id].notes; }
  Notes& notes(NodeId id) { return slots_[id].notes; }

  std::string move_text(NodeId id) const;
  // The first is the main continuation.
  std::vector<NodeId> children(NodeId id) const;

  void reserve(std::size_t moves) { slots_.reserve(slots_.size() + moves); }
  // The first move added to a parent continues its line, and later ones are variations. The move must be legal there.
  // Throws Error past the limits above.
  NodeId add(NodeId parent, Move move);
  NodeId add_text(NodeId parent, const std::string& move);
  // Adds the moves one after another, and returns the last node.
  NodeId add_line(NodeId parent, std::span<const Move> moves);
  NodeId add_line(NodeId parent, Line moves);
  // Adds to the node's comment.
  void add_comment(NodeId id, std::string_view text);

  // That node and the main continuation after it; nothing for the root.
  std::vector<NodeId> nodes_from(NodeId first) const;
  std::vector<NodeId> main_nodes() const { return nodes_from(node(root).next); }
  // The start and the main line.
  PositionText line() const;
  // In xiangqi: the main line, and the game after its last move.
  std::vector<Move> main_line() const;
  xiangqi::Game final_game() const;

  // Editing, in record_edits.cpp. A place is the moves that lead there, so notes stay put whichever line a game takes.

  bool is_annotated() const;
  // The first child that has this move.
  std::optional<NodeId> child(NodeId parent, std::string_view move) const;
  std::optional<NodeId> find(Line place) const;
  // Adds what the tree lacks of those moves.
  NodeId reach(Line place);
  // Removes the node and all that follows it, and numbers the rest anew.
  void cut(NodeId id);
  // The same game without moves and notes.
  Record blank() const;
  // A copy in which lines that begin alike are one.
  Record joined() const;
  // A copy whose main line is `game`. A line that goes on from its last move becomes a variation that repeats that
  // move.
  Record with_main_line(Line game) const;

  // Empty if the tag is absent.
  std::string_view tag(std::string_view name) const;
  // An empty value removes the tag.
  void set_tag(std::string_view name, std::string_view value);

  // In order. The start position and the result are not among them.
  std::vector<std::pair<std::string, std::string>> tags;
  Result result = Result::unknown;
  RuleSettings rules;  // read_games() takes them from the tags

 private:
  struct Slot {
    Node node;
    NodeId last_child = root;
    Notes notes;
  };

  void copy_tree(const Record& source, NodeId left_out, bool joins);

  Variant variant_;
  xiangqi::Fen start_;
  std::string checkers_fen_;
  std::vector<std::string> checkers_moves_;  // by node, from 1
  int seat_count_ = 2;
  int first_turn_ = 0;
  std::vector<Slot> slots_{1};
};

}  // namespace yueqi::vault

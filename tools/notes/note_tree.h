#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/games/variant.h"
#include "vault/records/main_line.h"

namespace yueqi {

// A game's comments and variations, in either game. A place in it is the moves that lead there, as the referee spells
// them, so the notes stay where they are whichever line the game takes.
class NoteTree {
 public:
  using Line = std::span<const std::string>;

  struct Node {
    std::string move;
    vault::Record::Notes notes;
    std::string verbatim;  // checkers: PGN that is not taken apart
    std::vector<int> children;

    bool has_notes() const {
      return !(notes.comment.empty() && notes.preface.empty() && notes.nags.empty() && verbatim.empty());
    }
    bool is_bare_leaf() const { return children.empty() && !has_notes(); }
  };

  // Whether xiangqi variations that begin alike become one.
  enum class Twins : std::uint8_t { joined, kept };

  NoteTree() = default;
  // Those of a record whose main line is legal; empty if it has none.
  NoteTree(const vault::MainLine& record, const Variant& variant, const RuleSettings& rules,
           Twins twins = Twins::joined);

  bool empty() const { return nodes_[0].is_bare_leaf(); }
  std::string comment(Line place) const;
  // Each line that leads on from the place, to its end.
  std::vector<std::vector<std::string>> lines_from(Line place) const;

  void add_line(Line line) { reach(line); }
  void add_comment(Line place, std::string_view text);
  void remove_comment(Line place);
  // Removes the line's last move, and all that follows it.
  void cut(Line line);
  // Forgets the moves of the game that no longer lead to a note or a variation.
  void trim_along(Line game);

  // Gives `record`, whose header has no move yet, the notes, as variations of its own moves. A line that goes on from
  // the last move becomes a variation that repeats that move.
  void write_into(vault::MainLine& record, const RuleSettings& rules) const;

  // The same notes, where the first child of each node leads along the game and no further.
  NoteTree with_main_line(Line game) const;
  // The root, which is 0, and then a node for each move as far as the tree has them.
  std::vector<int> path(Line line) const;
  const Node& node(int id) const { return nodes_[id]; }
  vault::Record::Notes& notes(int id) { return nodes_[id].notes; }
  // Adds a line after that node, unless one there starts with the same move.
  void add_branch(int parent, Line line);

 private:
  std::optional<int> child(int parent, const std::string& move) const;
  int append(int parent, const std::string& move);
  int reach(int parent, const std::string& move);
  int reach(Line line);

  // note_tree_records.cpp has these, the constructor, with_main_line() and write_into().
  void read_xiangqi(const vault::Record& record, Twins twins);
  void read_checkers(const vault::MainLine& record, const Variant& variant, const RuleSettings& rules);
  void write_xiangqi(vault::Record& record) const;
  std::string checkers_note(int parent, int node, int turn, int seats) const;

  std::vector<Node> nodes_{1};
};

}  // namespace yueqi

// Which positions a study searches next.
#pragma once

#include <optional>
#include <unordered_set>

#include "vault/book/study/backup.h"

namespace yueqi::vault {

// A position's first search scores its best move. Each later one widens it: it scores the best of those that are left.
struct StudyTask {
  Graph::Node node;
  Position position;        // as it is reached from the root
  std::vector<Move> moves;  // to search; empty in a first search, which is of all

  bool widens() const { return !moves.empty(); }
};

// A line costs something for each ply, and what each of its moves loses against the best. The cheapest line's end is
// searched first.
class Planner {
 public:
  // `side` keeps to its repertoire or its best moves. A position that had under a tenth of `nodes` is searched again.
  Planner(Graph& graph, const Position& root, std::optional<Side> side, std::uint64_t nodes);

  // Backs the scores up, and hands out at least `least` tasks if there are so many, and more where that took long. At
  // most `positions` are first searches. With none of those, it only widens the positions whose scored moves have all
  // fallen below what the others may be worth.
  std::vector<StudyTask> plan(std::size_t least, std::uint64_t positions);
  void record(const StudyTask& task, Move move, const Finding& finding);
  // No later task is for that position.
  void give_up(const StudyTask& task);

  struct MainLine {
    std::vector<Move> moves;
    Finding finding;  // of the first
  };
  // As of the last backup.
  MainLine main_line() const;

 private:
  struct Outlook {
    int best = Finding::unknown;
    int rest = Finding::mate;  // the most that a move without a score is worth
    std::uint64_t frequency = 0;
    std::uint64_t deepest = 0;  // the nodes of its longest search of several moves
    bool has_repertoire = false;
  };
  class Frontier;

  Outlook outlook_of(Graph::Node node, Side mover) const;
  std::optional<int> cost_of_loss(int loss, const Outlook& outlook, Side mover) const;
  std::optional<int> cost_of_move(const Entry& entry, const Outlook& outlook, Side mover) const;
  bool is_free(Graph::Node node) const { return !busy_.contains(node) && !closed_.contains(node); }
  void add_widening(Graph::Node node, const Position& position, std::vector<StudyTask>& tasks);
  bool score_ending(const Position& before, Move move);
  void add_cheapest(std::size_t most, std::uint64_t positions, std::vector<StudyTask>& tasks);

  Graph& graph_;
  Backup backup_;
  Position root_;
  std::optional<Side> side_;
  std::uint64_t nodes_;
  std::unordered_set<Graph::Node> busy_;
  std::unordered_set<Graph::Node> closed_;  // nothing is left to search there
};

}  // namespace yueqi::vault

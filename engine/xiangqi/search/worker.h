#pragma once

#include <array>
#include <atomic>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "engine/search/hash_table.h"
#include "engine/search/time_budget.h"
#include "engine/xiangqi/board/move_generation.h"
#include "engine/xiangqi/rules/outcome.h"
#include "engine/xiangqi/search/evaluator.h"
#include "engine/xiangqi/search/history.h"
#include "engine/xiangqi/search/parameters.h"
#include "engine/xiangqi/search/root_move.h"

namespace yueqi::xiangqi {

class MovePicker;
class Tablebases;
class Worker;

// What the threads of one search share.
struct SearchTask {
  const Game& game;
  std::span<const RootMove> moves;
  Rules rules;
  const Limits& limits;
  TimeBudget budget;
  const SearchControl& control;
  const Parameters& parameters;
  const Tablebases* tablebases;  // may be null
  ThreadPool& pool;
  std::span<const std::unique_ptr<Worker>> workers;
  std::function<void()> after_iteration;  // called by the leading thread
  bool is_biased = std::ranges::any_of(moves, &RootMove::bias);
  std::atomic<bool> finished{false};

  std::uint64_t nodes() const;
};

// One thread's search. Threads cooperate only through the hash table (Lazy SMP); the leader decides when to stop.
class Worker {
 public:
  Worker(HashTable& table, std::shared_ptr<const Network> network, bool leads);

  void forget();
  // Call on every worker before a search, which some may then miss.
  void reset_counts();
  void deepen(SearchTask& task);

  // The best first. Empty if this worker missed the search.
  std::span<const RootMove> root_moves() const { return root_moves_; }
  std::uint64_t nodes() const { return nodes_.load(std::memory_order_relaxed); }
  std::uint64_t tablebase_hits() const { return tablebase_hits_.load(std::memory_order_relaxed); }

 private:
  enum class NodeKind : std::uint8_t { root, pv, null_window };

  // Having the move is worth about half of this to each side.
  static constexpr int tempo = 60;

  // What a ply's neighbours need to know about it.
  struct Frame {
    int eval;         // corrected; no_score in check
    int correction;   // its share of `eval`
    int error_class;  // as in Assessment
    int placement;    // of the move being searched; History::no_placement for a pass
    Move killer;
    Move excluded;  // during a singular search
    int cutoffs;    // by this ply's nodes since its grandparent began
    int double_extensions;
    int reduced_by;  // the plies taken from the move being searched
    History::Keys correction_keys;
    Threatened danger;         // known from search_moves() on
    bool watched = false;      // for mates by checks
    bool mate_threat = false;  // against the side to move
  };

  // One call of search().
  struct Node {
    int alpha;
    int beta;
    int depth;
    int ply;
    bool cut_node;
    bool is_pv;
    Frame* frame;
    bool was_pv = false;
    bool improving = false;
    bool hash_captures = false;
    int assessment = no_score;  // packed
    int estimate = no_score;    // the evaluation, bettered by the table's bound
    int best_score = -infinity;
    int moves_tried = 0;
    Move best_move{};
    Move hash_move{};
    HashEntry entry{};  // its score counts from the root; bound none on a miss
  };

  // One move of a node.
  struct Candidate {
    Move move;
    bool quiet;
    bool checks;
    int history;
    int policy;
    bool is_attacked;  // a quiet move's piece, before or after it
    int reduction;
  };

  // A step that may end a node returns its score, or else no_score. GCC would pass a std::optional through memory, in a
  // way that stalls the processor.

  // deepening.cpp
  void search_with_aspiration(int depth);
  void announce(const Node& node, Move move) const;
  bool should_stop_after(int depth, double time_scale) const;
  void poll();

  // node_search.cpp
  void prepare(SearchTask& task);
  template <NodeKind kind>
  int search(int alpha, int beta, int depth, int ply, bool cut_node);
  int score_by_rule(int ply) const;
  bool ends_by_rule(int ply) const { return score_by_rule(ply) != no_score; }
  void probe_table(Node& node);
  bool table_settles(const Node& node) const;
  int probe_tablebases(Node& node);
  void store(const Node& node, int score, Bound bound, int depth);
  void evaluate(Node& node);
  void revise_depth(Node& node);
  int prune_node(Node& node);
  int try_null_move(const Node& node);
  int try_probcut(Node& node);

  // node_moves.cpp
  template <NodeKind kind>
  int search_moves(Node& node);
  Candidate describe(const Node& node, Move move, bool checks, int policy);
  bool prune_move(const Node& node, const Candidate& candidate, MovePicker& picker) const;
  int reduction_of(const Node& node, const Candidate& candidate) const;
  bool may_be_singular(const Node& node, Move move) const;
  int singular_extension(const Node& node, int& cutoff);
  template <NodeKind kind>
  int search_child(const Node& node, const Candidate& candidate, int depth);
  int search_root_move(const Node& node, const Candidate& candidate, int depth, RootMove& root_move);

  // history_update.cpp
  int history_bonus(int depth) const;
  void learn_from_cutoff(const Node& node, const MoveList& failures);
  void learn_from_table(const Node& node);
  void learn_from_fail_low(const Node& node);
  void learn_from_second_search(const Node& node, int score);
  void learn_from_evaluation(const Node& node);
  void learn_correction(const Node& node, Bound bound);
  int correction(const Node& node);

  // mate_threats.cpp
  int watch_for_mates(int ply);
  int mate_by_checks(int checks_left, int ply);
  int plies_until_mated(int checks_left, int ply);

  // quiescence.cpp
  template <bool is_pv>
  int quiesce(int alpha, int beta, int ply);
  bool prune_capture(Node& node, Move move, bool checks) const;

  const Position& position() const { return game_.position(); }
  Frame* frame_at(int ply) { return &frames_[ply + 4]; }
  QuietContext context_of(const Node& node) {
    return {&history_.replies[node.frame[-1].placement], &history_.replies[node.frame[-2].placement],
            &node.frame->danger};
  }
  // By how many points the node's evaluation is less sure than a plain one.
  static int extra_error(const Node& node) {
    return Assessment::predicted_errors[node.frame->error_class] -
           Assessment::predicted_errors[Assessment::neutral_class];
  }
  // A margin of which so many 32nds are in proportion to the evaluation's predicted error.
  static int by_error(const Node& node, int margin, int share) {
    return margin * std::max(32 * 64 + extra_error(node) * share, 0) / (32 * 64);
  }
  // What the last move gained for its side by the evaluation, beyond having the move. Both nodes need an evaluation.
  static int last_moves_gain(const Node& node) { return tempo - node.frame->eval - node.frame[-1].eval; }
  // Whether the move that led to this node captured nothing, and was no pass.
  bool follows_quiet_move(const Node& node) const {
    return node.frame[-1].placement != History::no_placement && game_.ply().captured == Piece::none;
  }
  void make(const Node& node, Move move, bool checks);
  void unmake();
  void count_node() {
    const std::uint64_t count = nodes() + 1;
    nodes_.store(count, std::memory_order_relaxed);
    if (count >= next_poll_) poll();
  }

  HashTable& table_;
  bool leads_;
  bool aborted_ = false;
  bool has_learned_ = false;
  SearchTask* task_ = nullptr;
  Rules rules_;
  Parameters parameters_;
  Game game_;
  Evaluator evaluator_;
  std::vector<RootMove> root_moves_;
  int line_index_ = 0;  // which of several principal variations is being searched
  int root_depth_ = 0;
  int selective_depth_ = 0;
  int no_null_move_before_ = 0;
  std::uint64_t next_poll_ = 0;
  std::atomic<std::uint64_t> nodes_{0};
  std::atomic<std::uint64_t> tablebase_hits_{0};
  std::array<Frame, max_ply + 8> frames_{};
  std::array<Variation, max_ply + 2> lines_;
  History history_{};
  // Positions without a mate by checks; the lowest two bits are how many checks were tried.
  std::array<std::uint64_t, 4096> no_mate_keys_{};
};

}  // namespace yueqi::xiangqi

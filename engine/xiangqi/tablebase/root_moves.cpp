// Choosing a move from the tables in a game that has a history and a no-capture count.
#include <algorithm>
#include <array>

#include "engine/xiangqi/board/move_generation.h"
#include "engine/xiangqi/tablebase/offences.h"
#include "engine/xiangqi/tablebase/tablebases.h"

namespace yueqi::xiangqi {
namespace {

// How far past a move to look for a third repetition, once some position has stood twice.
constexpr int repetition_lookahead = 2;

bool has_repeated(Game game) {
  for (int left = game.ply().reversible; left > 0; --left, game.unmake()) {
    if (game.plies_since_occurrence() != 0) return true;
  }
  return false;
}

// The position after a move, as the side that moved sees it.
TableProbe before_move(TableProbe after, bool captures) {
  after.result = -after.result;
  if (after.result == TableResult::draw) return after;
  ++after.dtm;
  after.steps = !captures ? after.steps + 1 : after.result == TableResult::win ? 1 : 2;
  after.dtc = captures ? after.steps : after.dtc + 1;
  after.by_rule &= !captures;
  return after;
}

class MoveRanker {
 public:
  // Lower is better. Moves that agree up to the last number are equally good.
  using Key = std::array<int, 6>;

  MoveRanker(const Tablebases& tablebases, const Game& game, const Rules& rules, const TableProbe& root)
      : tablebases_(tablebases), game_(game), rules_(rules), lookahead_(has_repeated(game) ? repetition_lookahead : 0) {
    // Only captures restart the count, so the quickest mate is safe if all of it fits before the limit.
    TableProbe whole_way = root;
    whole_way.dtc = root.dtm;
    follows_dtm_ = root.exact_dtm && whole_way.within_limit(game.no_capture_plies(), rules) == root.result;
  }

  std::pair<Key, TableMove> rank(Move move) {
    const Position before = game_.position();
    TableMove ranked{move};
    Key key{2};
    game_.make(move);
    if (const auto after = tablebases_.probe(game_.position(), rules_.repetition)) {
      ranked.probe = before_move(*after, !before.is_empty(move.to()));
      ranked.result = -outlook(lookahead_).value_or(after->result);
      key = key_of(ranked, before);
    }
    game_.unmake();
    return {key, ranked};
  }

 private:
  // The result for the side to move in this game.
  std::optional<TableResult> outlook(int depth) {  // NOLINT(misc-no-recursion)
    if (const Outcome outcome = judge(game_, rules_); outcome.is_over()) {
      if (!outcome.winner) return TableResult::draw;
      return outcome.winner == game_.position().side_to_move() ? TableResult::win : TableResult::loss;
    }
    const auto probe = tablebases_.probe(game_.position(), rules_.repetition);
    if (!probe) return std::nullopt;
    const TableResult expected = probe->within_limit(game_.no_capture_plies(), rules_);
    if (depth == 0 || game_.ply().reversible == 0) return expected;

    TableResult best = TableResult::loss;
    for (const Move move : legal_moves(game_.position())) {
      game_.make(move);
      best = std::max(best, -outlook(depth - 1).value_or(-expected));
      game_.unmake();
      if (best == TableResult::win) break;
    }
    return best;
  }

  // Whether the move just made closes a loop that would lose if it were played again.
  bool starts_to_offend() const {
    const int loop = game_.plies_since_occurrence();
    return loop != 0 && judge_repetition(game_, loop, rules_.repetition).loser == ~game_.position().side_to_move();
  }

  Key key_of(const TableMove& ranked, const Position& before) const {
    const TableProbe& probe = *ranked.probe;
    const int result = -static_cast<int>(ranked.result);
    const int promise = -static_cast<int>(probe.result);
    const bool ends = judge(game_, rules_).is_over();
    if (ends && ranked.result != TableResult::draw) return {result, 2 * result};
    if (probe.result == TableResult::draw) return {result, starts_to_offend(), promise};
    if (probe.result == TableResult::loss) {
      const bool to_the_limit = !follows_dtm_ && probe.exact_dtm;
      return {result, starts_to_offend(), promise, to_the_limit ? -probe.steps : -probe.dtm, 0, -probe.dtm};
    }
    // Where the loser keeps checking or chasing, the winner's own moves in the loop must not all do the same.
    const bool offends = probe.by_rule && tablebase::checks_or_chases(before, ranked.move);
    const int caution = offends ? 1 + (game_.plies_since_occurrence() != 0) : 0;
    return {result, 0, promise, follows_dtm_ ? probe.dtm : probe.steps, probe.by_rule ? caution : probe.dtm, probe.dtm};
  }

  const Tablebases& tablebases_;
  Game game_;
  Rules rules_;
  int lookahead_;
  bool follows_dtm_;
};

}  // namespace

std::vector<TableMove> Tablebases::rank_moves(const Game& game, const Rules& rules) const {
  const auto root = probe(game.position(), rules.repetition);
  if (!root) return {};
  MoveRanker ranker(*this, game, rules, *root);
  std::vector<std::pair<MoveRanker::Key, TableMove>> ranked;
  bool keeps_result = false;
  for (const Move move : legal_moves(game.position())) {
    const TableMove& added = ranked.emplace_back(ranker.rank(move)).second;
    keeps_result |= added.probe && added.probe->result == root->result;
  }
  if (!keeps_result) return {};

  std::ranges::stable_sort(ranked, {}, [](const auto& pair) { return pair.first; });
  std::vector<TableMove> moves;
  for (auto& [key, move] : ranked) {
    move.best = std::equal(key.begin(), key.end() - 1, ranked[0].first.begin());
    moves.push_back(move);
  }
  return moves;
}

}  // namespace yueqi::xiangqi

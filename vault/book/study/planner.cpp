#include "vault/book/study/planner.h"

#include <algorithm>
#include <cmath>
#include <queue>

#include "engine/xiangqi/rules/outcome.h"

namespace yueqi::vault {
namespace {

// Costs are in centipawns.
constexpr int ply_cost = 10;
constexpr int known_ply_cost = 2;  // of a move that was played, or is in a repertoire
constexpr int rarity_cost = 8;     // of one that was played e times less often
constexpr int hopeless_loss = 1000;
constexpr int settled_within = 10;
// Planning may take one part in so many of the time that its searches will.
constexpr std::uint64_t searching_per_planning = 60;

Move as_given(const Entry& entry) { return entry.as_twin ? mirrored(entry.move) : entry.move; }

}  // namespace

// The lines from the root, cheapest first.
class Planner::Frontier {
 public:
  struct End {
    Graph::Node node;
    Side mover;
    bool widens = false;     // it stands for the node's moves that have no score
    std::size_t before = 0;  // the end that it goes on from
    Move move{};             // from there, in the stored form
  };

  explicit Frontier(const End& root) { add(0, root); }

  void add(int cost, const End& end) {
    waiting_.emplace(cost, ends_.size());
    ends_.push_back(end);
  }

  // Its cost and its number; nothing at the end. A position comes once for each side.
  std::optional<std::pair<int, std::size_t>> take() {
    while (!waiting_.empty()) {
      const auto next = waiting_.top();
      waiting_.pop();
      const End& end = ends_[next.second];
      if (end.widens || met_.insert(2 * std::uint64_t{end.node} + index(end.mover)).second) return next;
    }
    return std::nullopt;
  }

  End operator[](std::size_t number) const { return ends_[number]; }

  Position position_at(std::size_t number, Position position) const {
    std::vector<Move> line;
    for (; number != 0; number = ends_[number].before) line.push_back(ends_[number].move);
    for (auto move = line.rbegin(); move != line.rend(); ++move)
      position.make(Orientation(position).from_stored(*move));
    return position;
  }

 private:
  using Priced = std::pair<int, std::size_t>;

  std::vector<End> ends_;
  std::priority_queue<Priced, std::vector<Priced>, std::greater<>> waiting_;
  std::unordered_set<std::uint64_t> met_;
};

Planner::Planner(Graph& graph, const Position& root, std::optional<Side> side, std::uint64_t nodes)
    : graph_(graph), backup_(graph), root_(root), side_(side), nodes_(nodes) {}

Planner::Outlook Planner::outlook_of(Graph::Node node, Side mover) const {
  Outlook outlook;
  for (const Graph::Edge edge : graph_.edges(node)) {
    const Entry& entry = graph_.entry(edge);
    outlook.best = std::max<int>(outlook.best, entry.finding.eval);
    outlook.frequency += entry.counts.frequency();
    outlook.has_repertoire |= entry.marks.has_any(Marks::of(mover)) && !entry.marks.has_any(Marks::barred);
    if (!entry.finding.bounds_the_rest()) continue;
    outlook.rest = std::min<int>(outlook.rest, entry.finding.score);
    outlook.deepest = std::max(outlook.deepest, entry.finding.nodes);
  }
  return outlook;
}

// Both give nothing for a move that is not to be followed.
std::optional<int> Planner::cost_of_loss(int loss, const Outlook& outlook, Side mover) const {
  if (mover == side_ && outlook.has_repertoire) return std::nullopt;
  if (loss > (mover == side_ || outlook.best >= Finding::decisive ? 0 : hopeless_loss)) return std::nullopt;
  return ply_cost + (side_ ? loss / 3 : loss);
}

std::optional<int> Planner::cost_of_move(const Entry& entry, const Outlook& outlook, Side mover) const {
  const int loss = entry.finding.has_eval() ? outlook.best - entry.finding.eval : 0;
  const auto by_score = entry.finding.has_eval() ? cost_of_loss(loss, outlook, mover) : std::nullopt;
  const int prepared = mover == side_ ? Marks::of(mover) : Marks::red | Marks::black | Marks::reply;
  if (entry.marks.has_any(prepared) && !(mover == side_ && entry.marks.has_any(Marks::barred))) return 0;
  if (mover == side_ || entry.counts.frequency() == 0 || loss > hopeless_loss) return by_score;
  const double rarity =
      std::log(static_cast<double>(outlook.frequency) / static_cast<double>(entry.counts.frequency()));
  return std::min(known_ply_cost + static_cast<int>(rarity_cost * rarity) + loss / 4, by_score.value_or(INT_MAX));
}

void Planner::add_widening(Graph::Node node, const Position& position, std::vector<StudyTask>& tasks) {
  if (!is_free(node)) return;
  const Orientation orientation(position);
  StudyTask task{node, position};
  for (const Move move : legal_moves(position)) {
    const Move stored = orientation.to_stored(move);
    const auto scores_it = [&](Graph::Edge edge) {
      return graph_.entry(edge).move == stored && graph_.entry(edge).finding.has_eval();
    };
    if (orientation.from_stored(stored) == move && std::ranges::none_of(graph_.edges(node), scores_it))
      task.moves.push_back(move);
  }
  (task.widens() ? busy_ : closed_).insert(node);
  if (task.widens()) tasks.push_back(std::move(task));
}

// Whether the move ends the game, which then is its score.
bool Planner::score_ending(const Position& before, Move move) {
  xiangqi::Game game(xiangqi::Fen{before});
  game.make(move);
  const xiangqi::Outcome outcome = judge(game);
  if (!outcome.is_over()) return false;
  Entry entry = make_entry(before, move);
  entry.finding = Finding::of_search(outcome.winner ? Finding::mate - 1 : 0, 0);
  graph_.add(entry);
  return true;
}

void Planner::add_cheapest(std::size_t most, std::uint64_t positions, std::vector<StudyTask>& tasks) {
  Frontier frontier({graph_.node_of(Orientation(root_).key()), root_.side_to_move()});
  while (tasks.size() < most && positions > 0) {
    const auto next = frontier.take();
    if (!next) return;
    const auto [cost, number] = *next;
    const Frontier::End end = frontier[number];
    if (end.widens) {
      add_widening(end.node, frontier.position_at(end.before, root_), tasks);
      continue;
    }
    const Outlook outlook = outlook_of(end.node, end.mover);
    const bool is_searched = graph_.is_searched(end.node);
    if (is_free(end.node) && (!is_searched || outlook.deepest < nodes_ / 10)) {
      const Position before = frontier.position_at(end.before, root_);
      if (number != 0 && score_ending(before, Orientation(before).from_stored(end.move))) continue;
      tasks.push_back({end.node, frontier.position_at(number, root_)});
      busy_.insert(end.node);
      --positions;
    }
    for (const Graph::Edge edge : graph_.edges(end.node)) {
      if (const auto step = cost_of_move(graph_.entry(edge), outlook, end.mover))
        frontier.add(cost + *step, {graph_.child(edge), ~end.mover, false, number, as_given(graph_.entry(edge))});
    }
    if (!is_searched || !is_free(end.node)) continue;
    if (const auto step = cost_of_loss(std::max(outlook.best - outlook.rest, 0) + 1, outlook, end.mover))
      frontier.add(cost + *step, {end.node, end.mover, true, number});
  }
}

std::vector<StudyTask> Planner::plan(std::size_t least, std::uint64_t positions) {
  backup_.run_below(graph_.node_of(Orientation(root_).key()));
  std::vector<StudyTask> tasks;
  for (const Graph::Node node : backup_.nodes()) {
    const Outlook outlook = outlook_of(node, Side::red);
    if (graph_.is_searched(node) && outlook.best < outlook.rest - settled_within && is_free(node))
      add_widening(node, as_played(graph_.entry(graph_.edges(node)[0])).first, tasks);
  }
  // A batch is blind to its own results, so it stays a small part of the tree.
  const std::size_t batch = std::min<std::uint64_t>(
      searching_per_planning * backup_.work() / std::max<std::uint64_t>(nodes_, 1), backup_.nodes().size() / 16);
  add_cheapest(std::max(least, batch), positions, tasks);
  return tasks;
}

void Planner::record(const StudyTask& task, Move move, const Finding& finding) {
  Entry entry = make_entry(task.position, move);
  entry.finding = finding;
  graph_.add(entry);
  busy_.erase(task.node);
  // Neither a search that stopped short nor one that lost to a deeper result is tried for ever.
  if (!task.widens() && (!graph_.is_searched(task.node) || finding.nodes < nodes_ / 10)) closed_.insert(task.node);
}

void Planner::give_up(const StudyTask& task) {
  busy_.erase(task.node);
  closed_.insert(task.node);
}

Planner::MainLine Planner::main_line() const {
  constexpr std::size_t longest = 40;
  MainLine line;
  std::unordered_set<Graph::Node> met;
  Position position = root_;
  Graph::Node node = graph_.node_of(Orientation(root_).key());
  while (graph_.is_searched(node) && line.moves.size() < longest && met.insert(node).second) {
    const Graph::Edge best = *std::ranges::max_element(graph_.edges(node), {}, [&](Graph::Edge edge) {
      return std::pair(graph_.entry(edge).finding.eval, graph_.entry(edge).finding.total);
    });
    if (line.moves.empty()) line.finding = graph_.entry(best).finding;
    position.make(line.moves.emplace_back(Orientation(position).from_stored(as_given(graph_.entry(best)))));
    node = graph_.child(best);
  }
  return line;
}

}  // namespace yueqi::vault
